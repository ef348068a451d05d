/** Grades an exam's attempts again, shows what would change, and applies, drops or undoes it. */
import type { JSX } from "preact";

import { ActionButton, Field, type Fields, Form } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge, Bar, Loaded, Notice, type Tone } from "../../components/status";
import { Table } from "../../components/table";
import { api, type Page, path } from "../../lib/api";
import type { Exam, Regrade, RegradeChanges } from "../../lib/api-types";
import { formatTime } from "../../lib/format";
import { useGet, useRefresh } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { useProblemTitles } from "../../lib/problem";
import { agreed } from "./exam-effects";
import { ExamFrame } from "./exams";
import { UserLink } from "./frame";
import { AttemptChanges, StandingChanges } from "./regrade-changes";

const REFRESH_MS = 2000;

function State({ state }: Regrade): JSX.Element {
  const looks: Record<Regrade["state"], [Tone, string]> = {
    running: ["info", say("Running", "进行中")],
    ready: ["warning", say("Waits for your decision", "等待确认")],
    applied: ["good", say("Applied", "已生效")],
    dropped: ["neutral", say("Dropped", "已放弃")],
    undone: ["neutral", say("Undone", "已撤销")],
  };
  return <Badge tone={looks[state][0]}>{looks[state][1]}</Badge>;
}

/** What it could not grade, or graded with a problem that has changed since. */
function Gaps({ failures, skipped, outdated }: Regrade): JSX.Element {
  return (
    <>
      {outdated.map(({ title, title_zh, version, newest_version }) => (
        <Notice tone="bad">
          {say(
            `It used version ${version} of “${title}”, which is now at version ${newest_version}. Drop it, and start another.`,
            `这次重评使用的是第 ${version} 版的“${title_zh}”，而该题现为第 ${newest_version} 版。请放弃后重新开始。`,
          )}
        </Notice>
      ))}
      {skipped > 0 && (
        <Notice tone="warning">
          {say(
            `Attempts left out, since their uploads are no longer kept: ${skipped}`,
            `有 ${skipped} 个提交的上传文件已被删除，未能重评。`,
          )}
        </Notice>
      )}
      {failures.length > 0 && (
        <>
          <Notice tone="warning">
            {say(
              `Jobs that gave no result, and keep their old one: ${failures.length}`,
              `有 ${failures.length} 个作业未能得出结果，将保留原结果。`,
            )}
          </Notice>
          <Table
            rows={failures}
            columns={[
              { heading: say("Learner", "学员"), cell: (row) => <UserLink {...row} /> },
              {
                heading: say("Cause", "原因"),
                cell: (row) => <a href={path`/jobs/${row.new_job}`}>{said(row, "message")}</a>,
                kind: "prose",
              },
            ]}
          />
        </>
      )}
    </>
  );
}

/** The card may be old, so what is asked about is found anew. */
async function exchangeResults(route: string, title: string): Promise<void> {
  const { changes } = await api.post<{ changes: RegradeChanges }>(route, undefined, {
    dry_run: true,
  });
  const all = [changes, ...changes.other_exams];
  if (await agreed(title, <StandingChanges {...changes} />, all)) await api.post(route);
}

function RegradeCard({ regrade, reload }: { regrade: Regrade; reload: () => void }): JSX.Element {
  const { id, state, problem, jobs, finished, changes, can_undo } = regrade;
  const titleOf = useProblemTitles();
  const route = (verb: string): string => path`/admin/regrades/${id}/${verb}`;
  const exchange = (verb: string, title: string) => () =>
    exchangeResults(route(verb), title).then(reload);
  const actions = (
    <>
      <State {...regrade} />
      {state === "ready" && regrade.outdated.length === 0 && (
        <ActionButton
          look="primary"
          onClick={exchange("apply", say("Apply this regrade?", "要让这次重评生效吗？"))}
        >
          {say("Apply", "生效")}
        </ActionButton>
      )}
      {(state === "ready" || state === "running") && (
        <ActionButton onClick={() => api.post(route("drop")).then(reload)}>
          {say("Drop", "放弃")}
        </ActionButton>
      )}
      {can_undo && (
        <ActionButton onClick={exchange("undo", say("Undo this regrade?", "要撤销这次重评吗？"))}>
          {say("Undo", "撤销")}
        </ActionButton>
      )}
    </>
  );
  const scope = problem ? titleOf(problem) : say("All problems", "全部题目");
  return (
    <Card title={`${scope} · ${formatTime(regrade.created_at)}`} actions={actions}>
      {state === "running" && <Bar share={finished / jobs} />}
      <p class="muted">{say(`${finished} of ${jobs} graded`, `已评测 ${finished} / ${jobs}`)}</p>
      <Gaps {...regrade} />
      {changes?.attempts.length === 0 && <p>{say("No result differs.", "所有结果均无变化。")}</p>}
      {changes && changes.attempts.length > 0 && state !== "undone" && (
        <>
          <StandingChanges {...changes} />
          <AttemptChanges
            {...changes}
            isExchanged={state === "applied" && !!changes.certificates}
          />
        </>
      )}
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
  const titleOf = useProblemTitles();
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
                <option value={problem}>{titleOf(problem)}</option>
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
