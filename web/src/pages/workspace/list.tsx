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
import { formatBytes, formatTime, NOTHING } from "../../lib/format";
import { useGet, useLoad } from "../../lib/hooks";
import { say } from "../../lib/language";
import type { Project } from "../../lib/project";
import { address, navigate } from "../../lib/router";
import { upload } from "../../lib/upload";
import type { WorkspaceSummary } from "./workspace";

function routeOf({ id }: WorkspaceSummary): string {
  return path`/workspaces/${id}`;
}

async function rename(workspace: WorkspaceSummary): Promise<void> {
  const name = prompt(say("The new name", "新的名称"), workspace.name);
  if (name) await api.patch(routeOf(workspace), { name });
}

function columns(reload: () => void): Column<WorkspaceSummary>[] {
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
        onClick={() => api.delete(routeOf(workspace)).then(reload)}
      >
        {say("Delete", "删除")}
      </ActionButton>
    </div>
  );
  return [
    { heading: say("Name", "名称"), cell: (each) => <a href={routeOf(each)}>{each.name}</a> },
    { heading: say("Problem", "题目"), cell: (each) => each.problem ?? NOTHING },
    { heading: say("Size", "大小"), cell: (each) => formatBytes(each.bytes), kind: "number" },
    { heading: say("Changed", "修改时间"), cell: (each) => formatTime(each.changed_at) },
    { heading: "", cell: actions },
  ];
}

/** A workspace that is made with a problem gets its starter, so an upload's gets it afterwards. */
async function createFrom(
  project: Project,
  { name, problem }: Fields,
  onProgress: (share: number) => void,
): Promise<WorkspaceSummary> {
  const archive = await project.archive();
  const fallback = project.name.replace(/(\.tar)?\.\w+$/, "").slice(0, 64);
  const workspace = await api.post<WorkspaceSummary>("/workspaces", { name: name ?? fallback });
  try {
    await api.patch(routeOf(workspace), { problem });
    await upload({ route: `${routeOf(workspace)}/archive`, query: {}, archive, onProgress });
  } catch (error) {
    await api.delete(routeOf(workspace));
    throw error;
  }
  return workspace;
}

function NewWorkspace(): JSX.Element {
  const [project, setProject] = useState<Project>();
  const [share, setShare] = useState<number>();
  const create = async (fields: Fields): Promise<void> => {
    const making = project
      ? createFrom(project, fields, setShare).finally(() => setShare(undefined))
      : api.post<WorkspaceSummary>("/workspaces", fields);
    navigate(routeOf(await making));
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
  return (
    <Page
      title={say("Workspaces", "工作区")}
      subtitle={say(
        "Write and run operators in the browser. Editing costs no card time.",
        "在浏览器中编写并运行算子。编辑不消耗卡时。",
      )}
    >
      <div class="stack with-aside">
        <Card>
          <Loaded resource={workspaces}>
            {({ items }) => (
              <Table
                rows={items}
                columns={columns(workspaces.reload)}
                empty={say("No workspaces yet.", "还没有工作区。")}
              />
            )}
          </Loaded>
        </Card>
        <Card title={say("New workspace", "新建工作区")}>
          <NewWorkspace />
        </Card>
      </div>
    </Page>
  );
}

/** Goes on with the latest workspace for the problem, or begins one. */
function Opening({ problem }: { problem: string }): JSX.Element {
  const opening = useLoad(async () => {
    const { items } = await api.get<List<WorkspaceSummary>>("/workspaces");
    const workspace =
      items.find((each) => each.problem === problem) ??
      (await api.post<WorkspaceSummary>("/workspaces", { problem }));
    navigate(routeOf(workspace), { replace: true });
  }, [problem]);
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
