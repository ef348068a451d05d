import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { confirmed } from "../components/confirm";
import { ActionButton } from "../components/form";
import { JobTable } from "../components/job-table";
import { Card, Page } from "../components/layout";
import { Notice } from "../components/status";
import { api, type Page as ApiPage } from "../lib/api";
import type { CancelCounts, JobSummary } from "../lib/api-types";
import { useGet, useRefresh } from "../lib/hooks";
import { say } from "../lib/language";
import { formatPerson, ownerOf } from "../lib/person";
import { address } from "../lib/router";
import { useStore } from "../lib/store";

const REFRESH_MS = 2000;

async function cancelQueued(user: string | null): Promise<number | undefined> {
  const button = say("Cancel them", "全部取消");
  const title = say("Cancel all queued jobs?", "取消所有排队中的作业？");
  const preview = say(
    "They use no card time and no attempt. Jobs that are running go on.",
    "它们不会消耗卡时和提交机会。运行中的作业不受影响。",
  );
  if (!(await confirmed({ title, preview, button }))) return undefined;
  const query = { user, state: "queued" };
  return (await api.post<CancelCounts>("/jobs/cancel", undefined, query)).cancelled;
}

function Jobs({ user }: { user: string | null }): JSX.Element {
  const queued = useGet<ApiPage<JobSummary>>("/jobs", { user, state: "queued", limit: 1 });
  const newest = useGet<ApiPage<JobSummary>>("/jobs", { user, limit: 1 }).value?.items[0];
  const hasQueued = Boolean(queued.value?.items.length);
  useRefresh(queued, hasQueued && REFRESH_MS);
  const [count, setCount] = useState<number>();
  const cancel = async (): Promise<void> => {
    setCount(await cancelQueued(user));
    queued.reload();
  };
  const actions = (
    <>
      {hasQueued && (
        <ActionButton look="danger" onClick={cancel}>
          {say("Cancel all queued", "取消所有排队作业")}
        </ActionButton>
      )}
      <a class="button primary" href="/submit">
        {say("Submit a project", "提交工程")}
      </a>
    </>
  );
  const owner = user && (newest ? formatPerson(ownerOf(newest)) : user);
  return (
    <Page title={say("Jobs", "作业")} subtitle={owner} actions={actions}>
      {count !== undefined && (
        <Notice tone="good">{say(`Jobs cancelled: ${count}.`, `已取消 ${count} 个作业。`)}</Notice>
      )}
      <Card>
        <JobTable key={count} query={{ user }} />
      </Card>
    </Page>
  );
}

/** Staff may name another user in the address. */
export function JobsPage(): JSX.Element {
  const user = useStore(address).searchParams.get("user");
  return <Jobs key={user} user={user} />;
}
