/** An exam's pass rates, commonest faults and results. */
import type { JSX } from "preact";

import { Card, Facts } from "../../components/layout";
import { Bar, Loaded } from "../../components/status";
import { Table } from "../../components/table";
import { apiUrl, path } from "../../lib/api";
import type { Gradebook } from "../../lib/api-types";
import { formatPercent } from "../../lib/format";
import { term } from "../../lib/glossary";
import { useGet } from "../../lib/hooks";
import { say } from "../../lib/language";
import { useProblemTitles } from "../../lib/problem";
import { ExamFrame } from "./exams";
import { Learners } from "./gradebook-learners";

function PassRates({ summary, problems }: Gradebook): JSX.Element {
  const titleOf = useProblemTitles();
  return (
    <Card title={say("Pass rates", "通过率")}>
      <Facts
        facts={[
          [say("Learners", "学员人数"), summary.learners],
          [say("Attempted", "已提交"), summary.attempted],
          [say("Passed", "已通过"), summary.passed],
          [
            say("Of those who attempted", "占已提交人数"),
            <strong>{formatPercent(summary.pass_rate)}</strong>,
          ],
        ]}
      />
      <Table
        rows={problems}
        columns={[
          {
            heading: say("Problem", "题目"),
            cell: ({ problem }) => (
              <a href={path`/admin/problems/${problem}`}>{titleOf(problem)}</a>
            ),
          },
          { heading: say("Attempts", "提交次数"), cell: (row) => row.attempts, kind: "number" },
          {
            heading: say("Passed", "通过人数"),
            cell: (row) => `${row.passed} / ${row.attempted}`,
            kind: "number",
          },
          {
            heading: say("Pass rate", "通过率"),
            cell: (row) => formatPercent(row.pass_rate),
            kind: "number",
          },
          { heading: "", cell: (row) => <Bar share={row.pass_rate ?? 0} /> },
        ]}
      />
    </Card>
  );
}

interface TalliesProps {
  title: string;
  rows: { name: string; jobs: number; learners: number }[];
  attempted: number;
}

function Tallies({ title, rows, attempted }: TalliesProps): JSX.Element {
  return (
    <Card title={title}>
      <Table
        rows={rows}
        columns={[
          { heading: say("Kind", "类型"), cell: ({ name }) => name },
          { heading: say("Jobs", "作业数"), cell: (row) => row.jobs, kind: "number" },
          { heading: say("Learners", "人数"), cell: (row) => row.learners, kind: "number" },
          { heading: "", cell: (row) => <Bar share={row.learners / attempted} /> },
        ]}
      />
    </Card>
  );
}

function Results({ id }: { id: string }): JSX.Element {
  const resource = useGet<Gradebook>(path`/admin/exams/${id}/gradebook`);
  return (
    <Loaded resource={resource}>
      {(gradebook) => (
        <>
          <PassRates {...gradebook} />
          <div class="columns">
            <Tallies
              title={say("Commonest findings", "最常见的问题")}
              rows={gradebook.findings.map((row) => ({
                ...row,
                name: term("FindingKind", row.kind),
              }))}
              attempted={gradebook.summary.attempted}
            />
            <Tallies
              title={say("Verdicts", "评测结果")}
              rows={gradebook.verdicts.map((row) => ({
                ...row,
                name: term("Verdict", row.verdict),
              }))}
              attempted={gradebook.summary.attempted}
            />
          </div>
          <Learners gradebook={gradebook} reload={resource.reload} />
        </>
      )}
    </Loaded>
  );
}

export function GradebookPage({ id }: { id: string }): JSX.Element {
  const url = apiUrl(path`/admin/exams/${id}/gradebook.csv`, {
    lang: say("en", "zh"),
    utc_offset_minutes: -new Date().getTimezoneOffset(),
  });
  const save = (
    <a class="button primary" href={url} download>
      {say("Export for Excel", "导出到 Excel")}
    </a>
  );
  return (
    <ExamFrame id={id} actions={save}>
      {() => <Results id={id} />}
    </ExamFrame>
  );
}
