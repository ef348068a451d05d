/** Grades an exam's attempts again, shows what would change, and applies or drops it. */
import type { JSX } from "preact";

import { ActionButton, Field, type Fields, Form } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge, Bar, Loaded, Notice, type Tone } from "../../components/status";
import { Table } from "../../components/table";
import { VerdictBadge } from "../../components/verdict";
import { api, type Page, path } from "../../lib/api";
import { formatNumber, formatTime } from "../../lib/format";
import { useGet, useRefresh } from "../../lib/hooks";
import { say } from "../../lib/language";
import type { Exam } from "./exam";
import { ExamFrame } from "./exams";
import { UserLink } from "./frame";

const REFRESH_MS = 2000;

interface Change {
  name: string;
  display_name: string | null;
  old_score: number | null;
  new_score: number;
}

interface Changes {
  attempts: (Change &
    Record<"problem" | "job" | "new_job" | "old_verdict" | "new_verdict", string>)[];
  learners: (Change & { old_passed: boolean; new_passed: boolean })[];
}

interface Regrade {
  id: number;
  problem: string | null;
  state: "running" | "ready" | "applied" | "dropped";
  created_at: string;
  jobs: number;
  finished: number;
  failed: number;
  changes?: Changes | null;
}

function State({ state }: Regrade): JSX.Element {
  const looks: Record<Regrade["state"], [Tone, string]> = {
    running: ["info", say("Running", "进行中")],
    ready: ["warning", say("Waits for your decision", "等待确认")],
    applied: ["good", say("Applied", "已生效")],
    dropped: ["neutral", say("Dropped", "已放弃")],
  };
  return <Badge tone={looks[state][0]}>{looks[state][1]}</Badge>;
}

function Standing({ score, passed }: { score: number | null; passed: boolean }): JSX.Element {
  return (
    <>
      {formatNumber(score)}{" "}
      <Badge tone={passed ? "good" : "bad"}>
        {passed ? say("Passed", "已通过") : say("Not passed", "未通过")}
      </Badge>
    </>
  );
}

function Graded({
  job,
  score,
  verdict,
}: {
  job: string;
  score: number | null;
  verdict: string;
}): JSX.Element {
  return (
    <a href={path`/jobs/${job}`}>
      {formatNumber(score)} <VerdictBadge of={{ verdict }} />
    </a>
  );
}

function ChangeTables({ attempts, learners }: Changes): JSX.Element {
  if (attempts.length === 0) return <p>{say("No result differs.", "所有结果均无变化。")}</p>;
  const learner = { heading: say("Learner", "学员"), cell: (row: Change) => <UserLink {...row} /> };
  const [before, after] = [say("Before", "原结果"), say("After", "新结果")];
  return (
    <>
      <h3>{say("Learners whose standing changes", "成绩有变化的学员")}</h3>
      <Table
        rows={learners}
        empty={say("None.", "无。")}
        columns={[
          learner,
          {
            heading: before,
            cell: (row) => <Standing score={row.old_score} passed={row.old_passed} />,
          },
          {
            heading: after,
            cell: (row) => <Standing score={row.new_score} passed={row.new_passed} />,
          },
        ]}
      />
      <h3>{say("Attempts whose result changes", "结果有变化的提交")}</h3>
      <Table
        rows={attempts}
        columns={[
          learner,
          { heading: say("Problem", "题目"), cell: (row) => row.problem },
          {
            heading: before,
            cell: (row) => <Graded job={row.job} score={row.old_score} verdict={row.old_verdict} />,
          },
          {
            heading: after,
            cell: (row) => (
              <Graded job={row.new_job} score={row.new_score} verdict={row.new_verdict} />
            ),
          },
        ]}
      />
    </>
  );
}

function RegradeCard({ regrade, reload }: { regrade: Regrade; reload: () => void }): JSX.Element {
  const { id, state, problem, jobs, finished, failed, changes } = regrade;
  const decide = (verb: string) => () => api.post(path`/admin/regrades/${id}/${verb}`).then(reload);
  const actions = (
    <>
      <State {...regrade} />
      {state === "ready" && (
        <ActionButton look="primary" onClick={decide("apply")}>
          {say("Apply", "生效")}
        </ActionButton>
      )}
      {(state === "ready" || state === "running") && (
        <ActionButton onClick={decide("drop")}>{say("Drop", "放弃")}</ActionButton>
      )}
    </>
  );
  const title = `${problem ?? say("All problems", "全部题目")} · ${formatTime(regrade.created_at)}`;
  return (
    <Card title={title} actions={actions}>
      {state === "running" && <Bar share={finished / jobs} />}
      <p class="muted">{say(`${finished} of ${jobs} graded`, `已评测 ${finished} / ${jobs}`)}</p>
      {failed > 0 && state !== "dropped" && (
        <Notice tone="warning">
          {say(
            `Jobs that gave no result, and keep their old one: ${failed}`,
            `有 ${failed} 个作业未能得出结果，将保留原结果。`,
          )}
        </Notice>
      )}
      {changes && <ChangeTables {...changes} />}
    </Card>
  );
}

function LiveRegrade({ id }: { id: number }): JSX.Element {
  const resource = useGet<Regrade>(path`/admin/regrades/${id}`);
  useRefresh(resource, resource.value?.state === "running" && REFRESH_MS);
  return (
    <Loaded resource={resource}>
      {(regrade) => <RegradeCard regrade={regrade} reload={resource.reload} />}
    </Loaded>
  );
}

function Regrades({ exam }: { exam: Exam }): JSX.Element {
  const regrades = useGet<Page<Regrade>>("/admin/regrades", { exam: exam.id });
  const start = ({ problem }: Fields): Promise<void> =>
    api.post("/admin/regrades", { exam: exam.id, problem }).then(regrades.reload);
  return (
    <>
      <Card>
        <p class="muted">
          {say(
            "After you have mended a problem, grade its attempts again. It charges nobody, and nothing changes until you apply it.",
            "修正题目后，可以重新评测已有的提交。不扣任何人的卡时，确认生效前成绩不会改变。",
          )}
        </p>
        <Form inline button={say("Start a regrade", "开始重新评测")} onSubmit={start}>
          <Field label={say("Problem", "题目")}>
            <select name="problem">
              <option value="">{say("All problems", "全部题目")}</option>
              {exam.problems.map((problem) => (
                <option>{problem}</option>
              ))}
            </select>
          </Field>
        </Form>
      </Card>
      <Loaded resource={regrades}>
        {({ items }) => items.map(({ id }) => <LiveRegrade key={id} id={id} />)}
      </Loaded>
    </>
  );
}

export function RegradesPage({ id }: { id: string }): JSX.Element {
  return <ExamFrame id={id}>{(exam) => <Regrades exam={exam} />}</ExamFrame>;
}
