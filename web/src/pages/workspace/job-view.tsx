/** The workspace's latest job, live. */
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { CancelJob } from "../../components/cancel-job";
import { Findings } from "../../components/findings";
import { kindOf } from "../../components/job-table";
import { LogView } from "../../components/log";
import { Failure, Loading } from "../../components/status";
import { path } from "../../lib/api";
import type { Finding, Job } from "../../lib/api-types";
import { say } from "../../lib/language";
import { useLiveJob } from "../../lib/live-job";
import { Summary } from "../job/summary";

interface JobViewProps {
  id: string;
  onFinished: (job: Job) => void;
  onOpen?: (finding: Finding) => void;
}

export function JobView({ id, onFinished, onOpen }: JobViewProps): JSX.Element {
  const { job, log, error } = useLiveJob(id);
  const isFinished = job?.state === "finished";
  useEffect(() => {
    if (isFinished) onFinished(job);
  }, [isFinished]);
  if (!job) return error ? <Failure error={error} /> : <Loading />;
  const output = log.length > 0 && <LogView log={log} />;
  return (
    <div class="stack">
      <div class="heading">
        {job.command ? <code>{job.command}</code> : <strong>{kindOf(job)}</strong>}
        <div class="row">
          {!isFinished && <CancelJob job={job}>{say("Stop", "停止")}</CancelJob>}
          {/* Last, so that it does not move under the second click on Stop. */}
          <a href={path`/jobs/${id}`}>{say("Full report", "完整报告")}</a>
        </div>
      </div>
      <Failure error={error} />
      {job.command && output}
      <Summary job={job} />
      <Findings findings={job.findings} onOpen={onOpen} />
      {!job.command && output}
    </div>
  );
}
