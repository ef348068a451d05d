/** A job's page, from its place in the queue to its profile. */
import type { JSX } from "preact";

import { CancelJob } from "../../components/cancel-job";
import { Findings } from "../../components/findings";
import { kindOf } from "../../components/job-table";
import { Card, Page } from "../../components/layout";
import { LogView } from "../../components/log";
import { Failure, Loading } from "../../components/status";
import { Table } from "../../components/table";
import { apiUrl, path } from "../../lib/api";
import type { Job } from "../../lib/api-types";
import { formatBytes, formatTime } from "../../lib/format";
import { say } from "../../lib/language";
import { useLiveJob } from "../../lib/live-job";
import type { Log } from "../../lib/log";
import { formatPerson, ownerOf } from "../../lib/person";
import { useProblemTitles } from "../../lib/problem";
import { Cases } from "./cases";
import { ProfileCard } from "./profile";
import { Summary } from "./summary";

function Actions({ job }: { job: Job }): JSX.Element | null {
  if (job.state !== "finished") {
    return <CancelJob job={job}>{say("Cancel the job", "取消作业")}</CancelJob>;
  }
  return job.problem ? (
    <a class="button" href={path`/problems/${job.problem}`}>
      {say("Back to the problem", "返回题目")}
    </a>
  ) : null;
}

function LogCard({ id, log }: { id: string; log: Log }): JSX.Element {
  const save = (
    <a href={apiUrl(path`/jobs/${id}/log`)} download={`${id}.log`}>
      {say("Download the log", "下载日志")}
    </a>
  );
  return (
    <Card title={say("Log", "日志")} actions={save}>
      <LogView log={log} />
    </Card>
  );
}

function Artifacts({ job }: { job: Job }): JSX.Element {
  const save = (
    <a href={apiUrl(path`/jobs/${job.id}/artifacts`)} download>
      {say("Download the files", "下载文件")}
    </a>
  );
  return (
    <Card title={say("Files that the job wrote", "作业生成的文件")} actions={save}>
      <div class="bounded">
        <Table
          rows={job.artifacts}
          columns={[
            { heading: say("File", "文件"), cell: (file) => <code>{file.path}</code> },
            {
              heading: say("Size", "大小"),
              cell: (file) => formatBytes(file.bytes),
              kind: "number",
            },
          ]}
        />
      </div>
    </Card>
  );
}

export function JobPage({ id }: { id: string }): JSX.Element {
  const { job, log, error } = useLiveJob(id);
  const titleOf = useProblemTitles();
  const title = say(`Job ${id}`, `作业 ${id}`);
  if (!job) return <Page title={title}>{error ? <Failure error={error} /> : <Loading />}</Page>;
  const subtitle = [
    kindOf(job),
    job.problem && titleOf(job.problem),
    formatPerson(ownerOf(job)),
    formatTime(job.created_at),
  ];
  return (
    <Page
      title={title}
      subtitle={subtitle.filter(Boolean).join(" · ")}
      actions={<Actions job={job} />}
    >
      <Failure error={error} />
      <Summary job={job} />
      {job.findings.length > 0 && (
        <Card title={say("Findings", "发现的问题")}>
          <Findings findings={job.findings} />
        </Card>
      )}
      <Cases job={job} />
      <ProfileCard job={job} />
      {log.length > 0 && <LogCard id={id} log={log} />}
      {job.artifacts.length > 0 && <Artifacts job={job} />}
    </Page>
  );
}
