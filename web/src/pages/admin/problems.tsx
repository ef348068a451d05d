/** The pool's problems, and publishing one from its folder. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Notice } from "../../components/status";
import { PagedTable } from "../../components/table";
import { api, path, Refusal } from "../../lib/api";
import { usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import type { ProblemSummary } from "../../lib/problem";
import { decodeText } from "../../lib/text";
import { StaffPage } from "./frame";

/** The solution never leaves its author's computer. */
const PUBLISHED = /^(problem\.json|operator\.json|reference\.py|statement(\.zh)?\.md|starter\/.*)$/;

interface Published {
  id: string;
  version: number;
  changed: boolean;
}

async function readFolder(chosen: File[]): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const file of chosen) {
    const name = file.webkitRelativePath.replace(/^[^/]*\//, "");
    if (!PUBLISHED.test(name) || name.includes("/.")) continue;
    const text = decodeText(await file.arrayBuffer());
    if (text === undefined)
      throw new Refusal(`Save ${name} as UTF-8 text.`, `请把 ${name} 保存为 UTF-8 文本。`);
    files[name] = text;
  }
  return files;
}

function Publish({ onPublished }: { onPublished: () => void }): JSX.Element {
  const [published, setPublished] = useState<Published>();
  const publish = async (_: Fields, form: HTMLFormElement): Promise<void> => {
    const chosen = [...(form.querySelector("input")?.files ?? [])];
    const id = chosen[0]?.webkitRelativePath.split("/")[0] ?? "";
    setPublished(undefined);
    const files = await readFolder(chosen);
    setPublished(await api.put<Published>(path`/admin/problems/${id}`, { files }));
    onPublished();
  };
  return (
    <Card title={say("Publish a problem or a new version", "发布题目或新版本")}>
      <p class="muted">
        {say(
          "The folder's name is the problem's id, and its solution is not sent. This checks the files but runs nothing, so prove the problem first with ",
          "文件夹名即题目标识，其中的参考解答不会上传。这里只检查文件而不运行，请先用此命令验证题目：",
        )}
        <code>npuctl problem check</code>
      </p>
      <Form inline button={say("Publish", "发布")} onSubmit={publish}>
        <Input
          label={say("The problem's folder", "题目文件夹")}
          type="file"
          required
          {...{ webkitdirectory: true }}
        />
      </Form>
      {published && (
        <Notice tone="good">
          {published.changed
            ? say(
                `${published.id} is published as version ${published.version}.`,
                `${published.id} 已发布为第 ${published.version} 版。`,
              )
            : say("Nothing differs from the published version.", "与已发布的版本相同，未做改动。")}
        </Notice>
      )}
    </Card>
  );
}

export function ProblemsPage(): JSX.Element {
  const problems = usePaged<ProblemSummary & { version: number }>("/problems");
  return (
    <StaffPage title={say("Problems", "题目")}>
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
      <Publish onPublished={problems.reload} />
    </StaffPage>
  );
}
