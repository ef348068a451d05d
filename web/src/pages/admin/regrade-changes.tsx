/** The results that a regrade changes, in its own exam and in the others. */
import type { JSX } from "preact";

import { Table } from "../../components/table";
import { VerdictBadge } from "../../components/verdict";
import { path } from "../../lib/api";
import type { RegradeChanges, Verdict } from "../../lib/api-types";
import { formatScore } from "../../lib/format";
import { said, say } from "../../lib/language";
import { useProblemTitles } from "../../lib/problem";
import { EffectsTable } from "./exam-effects";
import { UserLink } from "./frame";

interface GradedProps {
  job: string;
  score: number | null;
  verdict: Verdict;
}

function Graded({ job, score, verdict }: GradedProps): JSX.Element {
  return (
    <a href={path`/jobs/${job}`}>
      {formatScore(score)} <VerdictBadge of={{ verdict }} />
    </a>
  );
}

export function StandingChanges({ other_exams, ...own }: RegradeChanges): JSX.Element {
  return (
    <>
      <h3>{say("Learners whose standing changes", "成绩有变化的学员")}</h3>
      <EffectsTable {...own} />
      {other_exams.map((other) => (
        <>
          <h3>
            {say(
              `The same jobs count for “${other.title}”`,
              `这些作业也计入“${said(other, "title")}”`,
            )}
          </h3>
          <EffectsTable {...other} />
        </>
      ))}
    </>
  );
}

/** Once results are exchanged, the replay is where the old one is kept. */
export function AttemptChanges({
  attempts,
  isExchanged,
}: Pick<RegradeChanges, "attempts"> & { isExchanged: boolean }): JSX.Element {
  const titleOf = useProblemTitles();
  const [old, fresh] = isExchanged ? (["new_job", "job"] as const) : (["job", "new_job"] as const);
  return (
    <>
      <h3>{say("Attempts whose result changes", "结果有变化的提交")}</h3>
      <Table
        rows={attempts}
        columns={[
          { heading: say("Learner", "学员"), cell: (row) => <UserLink {...row} /> },
          { heading: say("Problem", "题目"), cell: (row) => titleOf(row.problem) },
          {
            heading: say("Before", "原结果"),
            cell: (row) => (
              <Graded job={row[old]} score={row.old_score} verdict={row.old_verdict} />
            ),
          },
          {
            heading: say("After", "新结果"),
            cell: (row) => (
              <Graded job={row[fresh]} score={row.new_score} verdict={row.new_verdict} />
            ),
          },
        ]}
      />
    </>
  );
}
