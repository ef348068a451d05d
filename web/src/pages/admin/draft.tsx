/** A problem's folder, from its check on a worker to its publication. */
import type { JSX } from "preact";

import { Findings } from "../../components/findings";
import { ActionButton } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge, Bar, Failure, Loaded, Loading, Notice, type Tone } from "../../components/status";
import { Table } from "../../components/table";
import { api, path } from "../../lib/api";
import type { CheckOutcome, DraftDetails, Job, ProblemCheck, Stage } from "../../lib/api-types";
import { term } from "../../lib/glossary";
import { type Resource, useGet } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { useLiveJob } from "../../lib/live-job";
import { navigate } from "../../lib/router";
import { StaffPage } from "./frame";
import { ChangesView } from "./problem-changes";

function Outcome({ outcome }: ProblemCheck): JSX.Element {
  const tones: Record<CheckOutcome, Tone> = { passed: "good", warning: "warning", failed: "bad" };
  return <Badge tone={tones[outcome]}>{term("CheckOutcome", outcome)}</Badge>;
}

function Standing({ job, stage }: { job: Job; stage?: Stage }): JSX.Element {
  if (job.verdict === "accepted") return <Notice tone="good">{said(job, "message")}</Notice>;
  if (job.state === "finished") {
    return (
      <Notice tone="bad">
        {say("This draft cannot be published. ", "此草稿不能发布。")}
        {said(job, "message")}
      </Notice>
    );
  }
  if (job.waiting) return <Notice>{said(job.waiting, "message")}</Notice>;
  const { gradings = 0, gradings_done: done = 0 } = stage ?? {};
  return (
    <>
      <p role="status">
        {say(
          `Gradings done: ${done} of ${gradings}. You can leave this page and come back.`,
          `已完成 ${done} 次评测，共 ${gradings} 次。可以先离开此页面，稍后再回来。`,
        )}
      </p>
      <Bar share={done / (gradings || 1)} />
    </>
  );
}

function Checks({ job }: { job: Job }): JSX.Element {
  const stage: Stage | undefined = job.stages[0];
  const details = stage?.checks?.[0]?.outcome === "failed" && (
    <a href={path`/jobs/${job.id}`}>{say("The solution's cases and log", "参考解的用例与日志")}</a>
  );
  return (
    <Card title={say("Check", "验证")} actions={details}>
      <Standing job={job} stage={stage} />
      {!!stage?.checks?.length && (
        <Table
          rows={stage.checks}
          columns={[
            { heading: say("Outcome", "结果"), cell: Outcome },
            { heading: say("Check", "验证项"), cell: (row) => said(row, "message"), kind: "prose" },
          ]}
        />
      )}
      {job.findings.length > 0 && <Findings findings={job.findings} />}
    </Card>
  );
}

function Decision({
  draft: { id, problem, changes },
  hasPassed,
  reload,
}: { draft: DraftDetails; hasPassed: boolean } & Pick<Resource<unknown>, "reload">): JSX.Element {
  const { replaces } = changes;
  const publish = async (): Promise<void> => {
    // After a refusal, the changes may be others than were shown.
    await api.post(path`/admin/drafts/${id}/publish`, { replaces }).catch((error: unknown) => {
      reload();
      throw error;
    });
    navigate(path`/admin/problems/${problem}`, { replace: true });
  };
  const discard = async (): Promise<void> => {
    await api.delete(path`/admin/drafts/${id}`);
    navigate("/admin/problems", { replace: true });
  };
  return (
    <Card title={say("What publishing changes", "发布后的变化")}>
      <ChangesView changes={changes} />
      <div class="row">
        {hasPassed && changes.changed && (
          <ActionButton look={replaces ? "danger" : "primary"} onClick={publish}>
            {replaces
              ? say(`Replace version ${replaces}`, `替换第 ${replaces} 版`)
              : say("Publish", "发布")}
          </ActionButton>
        )}
        <ActionButton onClick={discard}>{say("Discard the draft", "放弃草稿")}</ActionButton>
      </div>
    </Card>
  );
}

export function DraftPage({ id }: { id: string }): JSX.Element {
  const resource = useGet<DraftDetails>(path`/admin/drafts/${id}`);
  const { job, error } = useLiveJob(id);
  const draft = resource.value;
  return (
    <StaffPage
      title={draft ? said(draft, "title") : say("Draft", "草稿")}
      subtitle={draft && say(`A draft of ${draft.problem}`, `${draft.problem} 的草稿`)}
    >
      <Loaded resource={resource}>
        {(loaded) => (
          <>
            {job ? <Checks job={job} /> : error ? <Failure error={error} /> : <Loading />}
            <Decision
              draft={loaded}
              hasPassed={job?.verdict === "accepted"}
              reload={resource.reload}
            />
          </>
        )}
      </Loaded>
    </StaffPage>
  );
}
