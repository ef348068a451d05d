/** One's workspaces, and a new one from a starter or an upload. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { DropZone } from "../../components/dropzone";
import { ActionButton, Field, type Fields, Form, Input } from "../../components/form";
import { Card, LoadedPage, Page } from "../../components/layout";
import { ProblemOptions } from "../../components/problem-options";
import { Loaded } from "../../components/status";
import { type Column, Table } from "../../components/table";
import { api, type Page as List, path } from "../../lib/api";
import type { Job, Problem, WorkspaceSummary } from "../../lib/api-types";
import { formatBytes, formatTime, NOTHING } from "../../lib/format";
import { useGet, useLoad } from "../../lib/hooks";
import { say } from "../../lib/language";
import { useProblemTitles } from "../../lib/problem";
import type { Project } from "../../lib/project";
import { address, navigate } from "../../lib/router";
import { upload } from "../../lib/upload";
import { JobView } from "./job-view";
import { forgetWorkspace } from "./open-files";
import { StrayDrafts } from "./unsaved";

type Import = Job & { workspace: string };

function routeOf({ id }: { id: string }): string {
  return path`/workspaces/${id}`;
}

async function rename(workspace: WorkspaceSummary): Promise<void> {
  const name = prompt(say("The new name", "新的名称"), workspace.name);
  if (name) await api.patch(routeOf(workspace), { name });
}

async function remove(workspace: WorkspaceSummary): Promise<void> {
  await api.delete(routeOf(workspace));
  forgetWorkspace(workspace.id);
}

function columns(reload: () => void, titleOf: (id: string) => string): Column<WorkspaceSummary>[] {
  const actions = (workspace: WorkspaceSummary): JSX.Element => (
    <div class="row end actions">
      <ActionButton onClick={() => rename(workspace).then(reload)}>
        {say("Rename", "重命名")}
      </ActionButton>
      <ActionButton
        look="danger"
        confirm={say(
          `Delete ${workspace.name} and all its files?`,
          `要删除 ${workspace.name} 及其全部文件吗？`,
        )}
        onClick={() => remove(workspace).then(reload)}
      >
        {say("Delete", "删除")}
      </ActionButton>
    </div>
  );
  return [
    { heading: say("Name", "名称"), cell: (each) => <a href={routeOf(each)}>{each.name}</a> },
    {
      heading: say("Problem", "题目"),
      cell: (each) => (each.problem ? titleOf(each.problem) : NOTHING),
    },
    { heading: say("Size", "大小"), cell: (each) => formatBytes(each.bytes), kind: "number" },
    { heading: say("Changed", "修改时间"), cell: (each) => formatTime(each.changed_at) },
    { heading: "", cell: actions },
  ];
}

async function startImport(
  project: Project,
  fields: Fields,
  onProgress: (share: number) => void,
): Promise<Import> {
  const archive = await project.archive();
  const query = { name: project.name.replace(/(\.tar)?\.\w+$/, "").slice(0, 64), ...fields };
  return upload<Import>({ route: "/workspaces/import", query, archive, onProgress });
}

function NewWorkspace({ onImport }: { onImport: (job: Import) => void }): JSX.Element {
  const [project, setProject] = useState<Project>();
  const [share, setShare] = useState<number>();
  const create = async (fields: Fields): Promise<void> => {
    if (!project) return navigate(routeOf(await api.post<WorkspaceSummary>("/workspaces", fields)));
    onImport(await startImport(project, fields, setShare).finally(() => setShare(undefined)));
  };
  return (
    <Form button={say("Create", "创建")} onSubmit={create}>
      <Input label={say("Name", "名称")} name="name" maxLength={64} />
      <Field
        label={say("Problem", "题目")}
        hint={say(
          "Its starter is copied in, unless you upload a project.",
          "如果不上传工程，就会复制该题的起始工程。",
        )}
      >
        <select name="problem">
          <option value="">{say("None", "无")}</option>
          <ProblemOptions />
        </select>
      </Field>
      <DropZone project={project} onChange={setProject} />
      {share !== undefined && <progress value={share} aria-label={say("Uploading", "正在上传")} />}
    </Form>
  );
}

function Overview(): JSX.Element {
  const workspaces = useGet<List<WorkspaceSummary>>("/workspaces");
  const titleOf = useProblemTitles();
  const [importing, setImporting] = useState<Import>();
  // A failed import leaves no workspace to go to, so its verdict is shown here.
  const onImported = ({ verdict }: Job): void => {
    if (importing && verdict === "completed") navigate(routeOf({ id: importing.workspace }));
    else workspaces.reload();
  };
  const isGone = (id: string): boolean =>
    workspaces.value?.items.every((each) => each.id !== id) ?? false;
  return (
    <Page
      title={say("Workspaces", "工作区")}
      subtitle={say(
        "Write and run operators in the browser. Editing costs no card time.",
        "在浏览器中编写并运行算子。编辑不消耗卡时。",
      )}
    >
      <StrayDrafts isGone={isGone} />
      <div class="stack with-aside">
        <Card>
          <Loaded resource={workspaces}>
            {({ items }) => (
              <Table
                rows={items}
                columns={columns(workspaces.reload, titleOf)}
                empty={say("No workspaces yet.", "还没有工作区。")}
              />
            )}
          </Loaded>
        </Card>
        <div class="stack">
          <Card title={say("New workspace", "新建工作区")}>
            <NewWorkspace onImport={setImporting} />
          </Card>
          {importing && <JobView key={importing.id} id={importing.id} onFinished={onImported} />}
        </div>
      </div>
    </Page>
  );
}

async function hasStarter(problem: string): Promise<boolean> {
  const { starter } = await api.get<Problem>(path`/problems/${problem}`);
  return Object.keys(starter).length > 0;
}

/** Is the latest one for the problem that has files, or else one with the starter. */
async function workspaceFor(problem: string): Promise<WorkspaceSummary> {
  const { items } = await api.get<List<WorkspaceSummary>>("/workspaces");
  const own = items.filter((each) => each.problem === problem);
  const filled = own.find((each) => each.entry_count > 0);
  if (filled) return filled;
  if (own[0] && !(await hasStarter(problem))) return own[0];
  return api.post<WorkspaceSummary>("/workspaces", { problem });
}

function Opening({ problem }: { problem: string }): JSX.Element {
  const opening = useLoad(
    async (signal) => {
      const workspace = await workspaceFor(problem);
      if (!signal.aborted) navigate(routeOf(workspace), { replace: true });
    },
    [problem],
  );
  return (
    <LoadedPage title={say("Workspaces", "工作区")} resource={opening}>
      {() => null}
    </LoadedPage>
  );
}

export function WorkspacesPage(): JSX.Element {
  const problem = address.value.searchParams.get("problem");
  return problem ? <Opening problem={problem} /> : <Overview />;
}
