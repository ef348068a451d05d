/** The pool's problems, and publishing one from its folder. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { DropZone } from "../../components/dropzone";
import { Form } from "../../components/form";
import { Card } from "../../components/layout";
import { PersonName } from "../../components/person";
import { Badge } from "../../components/status";
import { PagedTable, Table } from "../../components/table";
import { VerdictBadge } from "../../components/verdict";
import { api, type Page, path, Refusal } from "../../lib/api";
import type { Draft, ProblemSummary } from "../../lib/api-types";
import { formatTime } from "../../lib/format";
import { useGet, usePaged, useRefresh } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { ownerOf } from "../../lib/person";
import type { Project, ProjectFile } from "../../lib/project";
import { navigate } from "../../lib/router";
import { decodeText } from "../../lib/text";
import { StaffPage } from "./frame";

const PUBLISHED = /^(problem\.json|operator\.json|reference\.py|statement(\.zh)?\.md|starter\/.*)$/;
const SOLUTIONS = /^(solution|wrong)\/(?!(.*\/)?build\/)/;
const LARGEST_SOURCE_BYTES = 1 << 20;
const REFRESH_MS = 3000;

/** Reads the texts as npuctl does, so that the same folder makes the same version. */
function readFolder(chosen: ProjectFile[]): Record<string, string> {
  const files: Record<string, string> = {};
  for (const { path: whole, bytes } of chosen) {
    const name = whole.replace(/^[^/]*\//, "");
    const isPublished = PUBLISHED.test(name);
    const isSource = SOLUTIONS.test(name) && bytes.byteLength <= LARGEST_SOURCE_BYTES;
    if (name.includes("/.") || !(isPublished || isSource)) continue;
    const text = decodeText(bytes);
    if (text !== undefined) files[name] = text.replaceAll("\r\n", "\n");
    else if (isPublished)
      throw new Refusal(`Save ${name} as UTF-8 text.`, `请把 ${name} 保存为 UTF-8 文本。`);
  }
  return files;
}

function NewDraft(): JSX.Element {
  const [folder, setFolder] = useState<Project>();
  const check = async (): Promise<void> => {
    if (!folder || folder.isArchive)
      throw new Refusal("Choose the problem's folder.", "请选择题目的文件夹。");
    const files = readFolder(await folder.files());
    const draft = await api.post<Draft>(path`/admin/problems/${folder.name}/drafts`, { files });
    navigate(path`/admin/problems/drafts/${draft.id}`);
  };
  return (
    <Card title={say("Publish a problem or a new version", "发布题目或新版本")}>
      <p class="muted">
        {say(
          "The folder's name is the problem's id. A worker checks that its solution passes and its wrong solutions fail, and learners get none of them. You see what will change before anything is published.",
          "文件夹名即题目标识。worker 会验证参考解能通过、错误解不能通过，学员不会得到这些解答。发布之前可以先查看将要发生的变化。",
        )}
      </p>
      <Form button={say("Check the folder", "验证文件夹")} onSubmit={check}>
        <DropZone foldersOnly project={folder} onChange={setFolder} />
      </Form>
    </Card>
  );
}

function Progress(draft: Draft): JSX.Element {
  if (draft.verdict === "accepted")
    return <Badge tone="good">{say("Ready to publish", "可以发布")}</Badge>;
  if (draft.verdict && draft.verdict !== "cancelled")
    return <Badge tone="bad">{say("Failed", "未通过")}</Badge>;
  return <VerdictBadge of={draft} />;
}

function Drafts(): JSX.Element | null {
  const list = useGet<Page<Draft>>("/admin/drafts");
  const drafts = list.value?.items ?? [];
  useRefresh(list, drafts.some(({ state }) => state !== "finished") && REFRESH_MS);
  if (drafts.length === 0) return null;
  return (
    <Card title={say("Drafts", "草稿")}>
      <Table
        rows={drafts}
        columns={[
          {
            heading: say("Draft", "草稿"),
            cell: (draft) => (
              <a href={path`/admin/problems/drafts/${draft.id}`}>{said(draft, "title")}</a>
            ),
            kind: "prose",
          },
          { heading: say("Id", "标识"), cell: (draft) => draft.problem },
          { heading: say("By", "提交者"), cell: (draft) => <PersonName {...ownerOf(draft)} /> },
          { heading: say("Sent", "提交时间"), cell: (draft) => formatTime(draft.created_at) },
          { heading: say("Check", "验证"), cell: Progress },
        ]}
      />
    </Card>
  );
}

export function ProblemsPage(): JSX.Element {
  const problems = usePaged<ProblemSummary>("/problems");
  return (
    <StaffPage title={say("Problems", "题目")}>
      <Drafts />
      <Card>
        <PagedTable
          list={problems}
          columns={[
            {
              heading: say("Problem", "题目"),
              cell: (problem) => (
                <a href={path`/admin/problems/${problem.id}`}>{said(problem, "title")}</a>
              ),
              kind: "prose",
            },
            { heading: say("Id", "标识"), cell: (problem) => problem.id },
            { heading: say("Operator", "算子"), cell: (problem) => problem.operator },
            { heading: say("Version", "版本"), cell: (problem) => problem.version, kind: "number" },
          ]}
        />
      </Card>
      <NewDraft />
    </StaffPage>
  );
}
