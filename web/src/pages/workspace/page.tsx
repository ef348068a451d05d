/** A workspace's page: files, editor and jobs. */
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { confirmed } from "../../components/confirm";
import { ActionButton } from "../../components/form";
import { Page } from "../../components/layout";
import { Failure, Loading } from "../../components/status";
import { path, send } from "../../lib/api";
import type { Finding, Job, Workspace } from "../../lib/api-types";
import { download } from "../../lib/download";
import { useGet } from "../../lib/hooks";
import { say } from "../../lib/language";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import type { Place } from "./editor";
import { useChangesElsewhere } from "./elsewhere";
import { FilePane } from "./file-pane";
import { FilesPane } from "./files-pane";
import { JobView } from "./job-view";
import { fileChanges } from "./open-file";
import { catchUp, filesOf, resumeDrafts, saveAll, unsavedFiles } from "./open-files";
import { RunPane } from "./run-pane";
import { DraftList, StrayDrafts } from "./unsaved";
import { isNotFound, pathOf } from "./workspace";

function firstPlace({ id, entries }: Workspace): Place | undefined {
  const sources = entries.filter((entry) => !/^\.|build_out\//.test(entry.path));
  const kernel = sources.find((entry) => /op_kernel\/[^/]*\.cpp$|\.asc$/.test(entry.path));
  const first = unsavedFiles(id)[0] ?? kernel ?? sources.find((entry) => entry.kind === "file");
  return first && { path: first.path };
}

async function downloadArchive({ id, name }: Workspace): Promise<void> {
  const unsaved = await saveAll(id);
  const question = {
    title: say("The archive will lack these edits", "压缩包将不含这些修改"),
    preview: <DraftList drafts={unsaved.map((file) => file.draft)} />,
    button: say("Download without them", "仍然下载"),
  };
  if (unsaved.length > 0 && !(await confirmed({ ...question, look: "primary" }))) return;
  const response = await send("GET", path`/workspaces/${id}/archive`);
  download(new File([await response.blob()], `${name}.tar.gz`));
}

function Links({ workspace }: { workspace: Workspace }): JSX.Element {
  const { problem } = workspace;
  return (
    <>
      {problem && (
        <a class="button quiet" href={path`/problems/${problem}`}>
          {say("The problem", "查看题目")}
        </a>
      )}
      <ActionButton look="quiet" onClick={() => downloadArchive(workspace)}>
        {say("Download", "下载")}
      </ActionButton>
    </>
  );
}

function Desk({ workspace, reload }: { workspace: Workspace; reload: () => void }): JSX.Element {
  const { id, entries } = workspace;
  // It is undefined until there is a file to begin with, and null once the one in view is deleted.
  const [place, setPlace] = useState<Place | null | undefined>(() => {
    resumeDrafts(id);
    return firstPlace(workspace);
  });
  const [jobId, setJobId] = useState(workspace.busy_with ?? workspace.last_job);
  const [findings, setFindings] = useState<Finding[]>([]);
  useStore(fileChanges);
  const stuck = filesOf(id).flatMap((file) => (file.isStuck ? file.path : []));

  const show = (file: string | undefined): void => setPlace(file ? { path: file } : null);
  const follow = (job: string): void => {
    setJobId(job);
    setFindings([]);
  };
  useEffect(() => {
    catchUp(workspace);
    if (place === undefined) setPlace(firstPlace(workspace));
  }, [workspace]);
  // A job that was started elsewhere changes the files too.
  useEffect(() => {
    if (workspace.busy_with && workspace.busy_with !== jobId) follow(workspace.busy_with);
  }, [workspace.busy_with]);
  // An edit that is stuck is a sign that the listing is out of date.
  useEffect(() => {
    if (stuck.length > 0) reload();
  }, [stuck.join("\n")]);

  const open = (finding: Finding): void => {
    const file = pathOf(finding, entries);
    if (file) setPlace({ path: file, line: finding.line });
  };
  const onFinished = (job: Job): void => {
    // An import that fails takes its workspace with it, and only the job says why.
    const hasFailedImport = job.kind === "import" && job.verdict !== "completed";
    if (hasFailedImport && workspace.busy_with === job.id) {
      navigate(path`/jobs/${job.id}`, { replace: true });
      return;
    }
    setFindings(job.findings);
    reload();
  };
  const flagged = [
    ...findings.flatMap((each) => (each.severity === "error" && pathOf(each, entries)) || []),
    ...stuck,
  ];
  return (
    <div class="desk">
      <FilesPane
        workspace={workspace}
        shown={place?.path}
        flagged={flagged}
        onShow={show}
        onChanged={reload}
      />
      {place ? (
        <FilePane
          key={place.path}
          workspace={workspace}
          place={place}
          onShow={show}
          findings={findings.filter((finding) => pathOf(finding, entries) === place.path)}
        />
      ) : (
        <p class="pane file-pane empty">
          {say("Choose a file, or make one.", "请选择或新建文件。")}
        </p>
      )}
      <RunPane workspace={id} onStarted={(job) => follow(job.id)} onUnsaved={show}>
        {jobId ? <JobView key={jobId} id={jobId} onFinished={onFinished} onOpen={open} /> : null}
      </RunPane>
    </div>
  );
}

export function WorkspacePage({ id }: { id: string }): JSX.Element {
  const { value, error, reload } = useGet<Workspace>(path`/workspaces/${id}`);
  useChangesElsewhere(id, reload);
  // The desk outlasts a listing that was refused, as it is when the session has ended.
  const last = useRef(value);
  const workspace = (last.current = isNotFound(error) ? undefined : (value ?? last.current));
  if (!workspace && !error) return <Loading />;
  return (
    <Page
      width={workspace && "full"}
      title={workspace?.name ?? say("Workspace", "工作区")}
      actions={workspace && <Links workspace={workspace} />}
    >
      <Failure error={error} />
      {workspace ? (
        <Desk workspace={workspace} reload={reload} />
      ) : (
        <StrayDrafts isGone={(each) => each === id && isNotFound(error)} />
      )}
    </Page>
  );
}
