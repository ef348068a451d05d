/** What takes up a user's space on the pool's disk, and deleting it. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { confirmed } from "../../components/confirm";
import { ActionButton } from "../../components/form";
import { JobLink } from "../../components/job-table";
import { Card, Facts } from "../../components/layout";
import { Loaded, Notice } from "../../components/status";
import { Table } from "../../components/table";
import { api } from "../../lib/api";
import type { FreedSpace, FreeingTerms, JobFiles, Storage } from "../../lib/api-types";
import { formatBytes, formatTime, NOTHING } from "../../lib/format";
import { term } from "../../lib/glossary";
import { useGet } from "../../lib/hooks";
import { say } from "../../lib/language";
import { isStaff } from "../../lib/session";

const LISTED_JOBS = 10;

/** Asks, with these words, and then deletes. */
type Free = (deletion: FreeingTerms, title: string, preview: string) => Promise<void>;

function resultsStay(): string {
  return say("Results, scores and logs stay. ", "结果、得分和日志会保留。");
}

function needOf({ need }: JobFiles): string {
  if (need === "unfinished") return say("Its run", "运行");
  if (need === "certificate") return say("A certificate", "证书");
  return need ? say("An exam's regrade", "考试重新评测") : NOTHING;
}

function DeleteJob({ job, free }: { job: JobFiles; free: Free }): JSX.Element | null {
  const attempts = job.need === "failed_attempt" || (job.need === "attempt" && isStaff());
  if (job.need && !attempts) return null;
  const title = say(`Delete the files of the job ${job.id}?`, `删除作业 ${job.id} 的文件？`);
  const warning = say(
    "This is an attempt at an exam. Without its upload it can never be regraded.",
    "这是一次考试提交。删除上传文件后，它将永远无法重新评测。",
  );
  const preview = resultsStay() + (attempts ? warning : "");
  return (
    <ActionButton look="danger" onClick={() => free({ jobs: [job.id], attempts }, title, preview)}>
      {say("Delete", "删除")}
    </ActionButton>
  );
}

function Sums(usage: Storage): JSX.Element {
  const used = formatBytes(usage.used_bytes);
  const limit = usage.limit_bytes && formatBytes(usage.limit_bytes);
  return (
    <Facts
      facts={[
        [say("Kept", "已用"), <strong>{limit ? `${used} / ${limit}` : used}</strong>],
        [say("Uploads", "上传文件"), formatBytes(usage.upload_bytes)],
        [say("Artifacts", "作业产物"), formatBytes(usage.artifact_bytes)],
        [say("Workspaces", "工作区"), formatBytes(usage.workspace_bytes)],
      ]}
    />
  );
}

function LargestJobs({ jobs, free }: { jobs: JobFiles[]; free: Free }): JSX.Element {
  return (
    <Table
      rows={jobs}
      empty={say("No job has files.", "没有作业占用空间。")}
      columns={[
        { heading: say("Largest jobs", "占用最多的作业"), cell: (job) => <JobLink id={job.id} /> },
        { heading: say("For", "事由"), cell: (job) => job.problem ?? term("JobKind", job.kind) },
        { heading: say("Submitted", "提交时间"), cell: (job) => formatTime(job.created_at) },
        { heading: say("Needed for", "保留用途"), cell: needOf },
        {
          heading: say("Size", "大小"),
          cell: (job) => formatBytes(job.upload_bytes + job.artifact_bytes),
          kind: "number",
        },
        {
          heading: "",
          cell: (job) => <DeleteJob key={job.id} job={job} free={free} />,
          kind: "number",
        },
      ]}
    />
  );
}

function Workspaces({
  workspaces,
  free,
}: Pick<Storage, "workspaces"> & { free: Free }): JSX.Element {
  const remove = (id: string, name: string) => () =>
    free(
      { workspaces: [id] },
      say(`Delete the workspace “${name}”?`, `删除工作区“${name}”？`),
      say("All of its files go with it. Its jobs stay.", "其中的文件将全部删除，它的作业会保留。"),
    );
  return (
    <Table
      rows={workspaces}
      columns={[
        { heading: say("Workspace", "工作区"), cell: ({ name }) => name, kind: "prose" },
        { heading: say("Changed", "修改时间"), cell: ({ changed_at }) => formatTime(changed_at) },
        { heading: say("Size", "大小"), cell: ({ bytes }) => formatBytes(bytes), kind: "number" },
        {
          heading: "",
          cell: ({ id, name }) => (
            <ActionButton key={id} look="danger" onClick={remove(id, name)}>
              {say("Delete", "删除")}
            </ActionButton>
          ),
          kind: "number",
        },
      ]}
    />
  );
}

/** Staff may name another user. */
export function Space({ user }: { user?: string }): JSX.Element {
  const usage = useGet<Storage>("/storage", { user, limit: LISTED_JOBS });
  const [freed, setFreed] = useState<string>();
  const free: Free = async (deletion, title, preview) => {
    if (!(await confirmed({ title, preview, button: say("Delete for good", "永久删除") }))) return;
    const outcome = await api.post<FreedSpace>("/storage/free", deletion, { user });
    setFreed(formatBytes(outcome.freed_bytes));
    usage.reload();
  };
  const freeAll = (): Promise<void> =>
    free(
      { all_jobs: true },
      say("Delete the files of all finished jobs?", "删除所有已结束作业的文件？"),
      resultsStay() +
        say(
          "So do workspaces, and the uploads that exams and certificates need.",
          "工作区以及考试和证书所需的上传文件也会保留。",
        ),
    );
  const actions = Boolean(usage.value?.jobs.length) && (
    <ActionButton onClick={freeAll}>
      {say("Delete old jobs' files", "删除旧作业的文件")}
    </ActionButton>
  );
  return (
    <Card title={say("Space", "存储空间")} actions={actions}>
      <Loaded resource={usage}>
        {(value) => (
          <>
            <Sums {...value} />
            {freed && <Notice tone="good">{say(`Freed ${freed}.`, `已释放 ${freed}。`)}</Notice>}
            <LargestJobs jobs={value.jobs} free={free} />
            {value.workspaces.length > 0 && (
              <Workspaces workspaces={value.workspaces} free={free} />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
