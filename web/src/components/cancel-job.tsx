import type { ComponentChildren, JSX } from "preact";

import { api, path, Refusal } from "../lib/api";
import type { Job } from "../lib/api-types";
import { said, say } from "../lib/language";
import { confirmed } from "./confirm";
import { ActionButton } from "./form";

function mayUseAttempt({ attempts = [] }: Job): Promise<boolean> {
  const atStake = attempts.filter((attempt) => attempt.cancel_spends);
  const exams = atStake.map((attempt) => said(attempt, "title"));
  return confirmed({
    title: say("Cancelling uses an attempt", "取消会消耗一次提交机会"),
    preview: say(
      `The job has begun to run its cases. If you cancel it, it scores 0 and uses an attempt at ${exams.join(" and ")}.`,
      `作业已开始运行用例。现在取消将得 0 分，并消耗“${exams.join("”“")}”的一次提交机会。`,
    ),
    button: say("Cancel it and use the attempt", "仍要取消"),
  });
}

async function cancel(job: Job): Promise<void> {
  const route = path`/jobs/${job.id}/cancel`;
  if (job.attempts?.some((attempt) => attempt.cancel_spends)) {
    if (await mayUseAttempt(job)) await api.post(route);
    return;
  }
  try {
    await api.post(route, undefined, { keep_attempt: true });
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 409) throw error;
    // The cases have begun since the page last heard of the job.
    const now = await api.get<Job>(path`/jobs/${job.id}`);
    if (now.state !== "finished" && (await mayUseAttempt(now))) await api.post(route);
  }
}

/** Asks first if cancelling would use one of an exam's attempts. */
export function CancelJob({
  job,
  children,
}: {
  job: Job;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <ActionButton look="danger" onClick={() => cancel(job)}>
      {children}
    </ActionButton>
  );
}
