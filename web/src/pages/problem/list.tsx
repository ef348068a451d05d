import type { JSX } from "preact";

import { Card, Page } from "../../components/layout";
import { Loaded } from "../../components/status";
import { type Column, PagedTable } from "../../components/table";
import { path } from "../../lib/api";
import type { ProblemSummary } from "../../lib/api-types";
import { usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { AttemptsLeft, BestResult, type Progress, useProgress } from "./progress";

function columns(progress: Progress): Column<ProblemSummary>[] {
  return [
    {
      heading: say("Problem", "题目"),
      cell: (problem) => <a href={path`/problems/${problem.id}`}>{said(problem, "title")}</a>,
    },
    {
      heading: say("Best result", "最好成绩"),
      cell: ({ id }) => <BestResult progress={progress} problem={id} />,
    },
    { heading: say("Operator", "算子"), cell: ({ operator }) => <code>{operator}</code> },
    {
      heading: say("Attempts left", "剩余提交次数"),
      cell: ({ id }) => <AttemptsLeft progress={progress} problem={id} />,
    },
  ];
}

export function ProblemsPage(): JSX.Element {
  const problems = usePaged<ProblemSummary>("/problems");
  const progress = useProgress();
  const submit = (
    <a class="button" href="/submit">
      {say("Submit a project", "提交工程")}
    </a>
  );
  return (
    <Page
      title={say("Problems", "题目")}
      subtitle={say(
        "Open one to read it, edit its starter and have it graded.",
        "打开题目即可阅读说明、编辑起始工程并提交评测。",
      )}
      actions={submit}
    >
      <Card>
        <Loaded resource={progress}>
          {(value) => <PagedTable list={problems} columns={columns(value)} />}
        </Loaded>
      </Card>
    </Page>
  );
}
