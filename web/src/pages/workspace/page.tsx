/** A workspace's page: files, editor and jobs. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { LoadedPage, Page } from "../../components/layout";
import { apiUrl, path } from "../../lib/api";
import { useGet } from "../../lib/hooks";
import type { Finding, Job } from "../../lib/job";
import { say } from "../../lib/language";
import { useStore } from "../../lib/store";
import type { Place } from "./editor";
import { FilePane } from "./file-pane";
import { FilesPane } from "./files-pane";
import { JobView } from "./job-view";
import { fileChanges, filesOf } from "./open-file";
import { RunPane } from "./run-pane";
import { pathOf, type Workspace } from "./workspace";

function firstPlace({ entries }: Workspace): Place | undefined {
  const sources = entries.filter((entry) => !/^\.|build_out\//.test(entry.path));
  const kernel = sources.find((entry) => /op_kernel\/[^/]*\.cpp$|\.asc$/.test(entry.path));
  return kernel ?? sources.find((entry) => entry.kind === "file");
}

function Links({ workspace: { id, problem } }: { workspace: Workspace }): JSX.Element {
  return (
    <>
      {problem && (
        <a class="button quiet" href={path`/problems/${problem}`}>
          {say("The problem", "查看题目")}
        </a>
      )}
      <a class="button quiet" href={apiUrl(path`/workspaces/${id}/archive`)} download>
        {say("Download", "下载")}
      </a>
    </>
  );
}

function Desk({ workspace, reload }: { workspace: Workspace; reload: () => void }): JSX.Element {
  const { id, entries } = workspace;
  // It is undefined until there is a file to begin with, and null once the one in view is deleted.
  const [place, setPlace] = useState<Place | null | undefined>(firstPlace(workspace));
  const [jobId, setJobId] = useState(workspace.busy_with ?? workspace.last_job);
  const [findings, setFindings] = useState<Finding[]>([]);
  useStore(fileChanges);
  useEffect(() => {
    if (place === undefined) setPlace(firstPlace(workspace));
  }, [workspace]);

  const open = (finding: Finding): void => {
    const file = pathOf(finding, entries);
    if (file) setPlace({ path: file, line: finding.line });
  };
  const onStarted = (job: Job): void => {
    setJobId(job.id);
    setFindings([]);
  };
  const onFinished = (job: Job): void => {
    setFindings(job.findings);
    reload();
  };
  const flagged = [
    ...findings.flatMap((each) => (each.severity === "error" && pathOf(each, entries)) || []),
    ...filesOf(id).flatMap((file) => ((file.conflict ?? file.failure) ? file.path : [])),
  ];
  return (
    <div class="desk">
      <FilesPane
        workspace={workspace}
        shown={place?.path}
        flagged={flagged}
        onShow={(file) => setPlace(file ? { path: file } : null)}
        onChanged={reload}
      />
      {place ? (
        <FilePane
          key={place.path}
          workspace={id}
          place={place}
          entry={entries.find((entry) => entry.path === place.path)}
          findings={findings.filter((finding) => pathOf(finding, entries) === place.path)}
        />
      ) : (
        <p class="pane file-pane empty">
          {say("Choose a file, or make one.", "请选择或新建文件。")}
        </p>
      )}
      <RunPane workspace={id} onStarted={onStarted}>
        {jobId ? <JobView key={jobId} id={jobId} onFinished={onFinished} onOpen={open} /> : null}
      </RunPane>
    </div>
  );
}

export function WorkspacePage({ id }: { id: string }): JSX.Element {
  const resource = useGet<Workspace>(path`/workspaces/${id}`);
  // Another tab may have changed the files meanwhile.
  useEffect(() => {
    addEventListener("focus", resource.reload);
    return () => removeEventListener("focus", resource.reload);
  }, []);
  return (
    <LoadedPage title={say("Workspace", "工作区")} resource={resource}>
      {(workspace) => (
        <Page width="full" title={workspace.name} actions={<Links workspace={workspace} />}>
          <Desk workspace={workspace} reload={resource.reload} />
        </Page>
      )}
    </LoadedPage>
  );
}
