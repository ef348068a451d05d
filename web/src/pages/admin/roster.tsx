/** Makes learners from a CSV file, after a look at what it would do. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ActionButton, Checkbox, Copyable, type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge, Notice } from "../../components/status";
import { type Column, Table } from "../../components/table";
import { api } from "../../lib/api";
import type { Roster, RosterRow } from "../../lib/api-types";
import { readChosen } from "../../lib/disk";
import { download } from "../../lib/download";
import { NOTHING } from "../../lib/format";
import { said, say } from "../../lib/language";
import { GroupInput } from "./fields";
import { StaffPage } from "./frame";

/** The bytes are kept, so that what is imported is what was shown, even if the file changes. */
interface Preview {
  file: Blob;
  options: Fields;
  roster: Roster;
}

/** As in the gradebook's export, no cell becomes a formula, and a tab keeps digits a text. */
function cellOf(text: string | null | undefined): string {
  const harmless = (text ?? "").replace(/(^|;)(?=[\s"]*[-=+@＝＋－＠])/g, "$1'");
  return `"${harmless.replaceAll('"', '""').replace(/^\d[-\d.,:/ Ee+%]*$/, "$&\t")}"`;
}

function hasLink({ url }: RosterRow): boolean {
  return url !== undefined;
}

function saveLinks({ rows }: Roster): void {
  const headings = say(
    ["User name", "Name", "Student number", "Sign-in link"],
    ["用户名", "姓名", "学号", "登录链接"],
  );
  const cells = rows
    .filter(hasLink)
    .map((row) => [row.name, row.display_name, row.student_number, row.url]);
  const lines = [headings, ...cells].map((line) => `${line.map(cellOf).join(",")}\r\n`);
  download(new File(["\uFEFF", ...lines], "sign-in-links.csv", { type: "text/csv" }));
}

function Outcome({ row }: { row: RosterRow }): JSX.Element {
  if (row.url) return <Copyable label={say("Sign-in link", "登录链接")} text={row.url} />;
  if (row.action === "fault") return <span class="fault bad">{said(row, "message")}</span>;
  if (row.action === "create") return <Badge tone="good">{say("New", "新建")}</Badge>;
  return <Badge>{say("Exists already", "已存在")}</Badge>;
}

function columns(commonGroup: string | undefined): Column<RosterRow>[] {
  return [
    { heading: say("Row", "行"), cell: ({ row }) => row },
    { heading: say("User name", "用户名"), cell: (row) => row.name ?? NOTHING },
    { heading: say("Name", "姓名"), cell: (row) => row.display_name ?? NOTHING },
    { heading: say("Student number", "学号"), cell: (row) => row.student_number ?? NOTHING },
    {
      heading: say("Group", "分组"),
      cell: (row) => [commonGroup, row.group].filter(Boolean).join(", ") || NOTHING,
    },
    { heading: say("Outcome", "结果"), cell: (row) => <Outcome row={row} />, kind: "prose" },
  ];
}

function Ignored({ ignored_columns }: Roster): JSX.Element | null {
  if (ignored_columns.length === 0) return null;
  const names = ignored_columns.map(
    ({ column, heading }) => heading ?? say(`column ${column}`, `${column} 列`),
  );
  return (
    <Notice tone="warning">
      {say(
        `These columns are passed over: ${names.join(", ")}. Those that are read have headings such as Student number, Name, User name and Group.`,
        `以下各列不会读取：${names.join("、")}。能识别的表头如“学号”“姓名”“用户名”“班级”。`,
      )}
    </Notice>
  );
}

function adviceOn({ dry_run, encoding, rows }: Roster): string {
  if (dry_run) {
    return say(
      `The file was read as ${encoding}. Nothing has changed yet.`,
      `文件按 ${encoding} 编码读取。目前尚未做任何改动。`,
    );
  }
  if (rows.some(hasLink)) {
    return say(
      "Save the links now: they are not shown again. Each works once.",
      "请立即保存登录链接，它们不会再次显示。每个链接只能使用一次。",
    );
  }
  return say(
    "No link was made: they keep the links and passwords that they have. To replace lost links, tick “New links for existing learners too”.",
    "未生成登录链接，学员原有的链接和密码仍然有效。如需补发，请勾选“为已存在的学员也生成新链接”。",
  );
}

function Verdict(roster: Roster): JSX.Element {
  const { dry_run, created, existing, faults } = roster;
  if (faults > 0) {
    return (
      <Notice tone="bad">
        {say(
          `Rows with faults: ${faults}. Nobody is imported until they are mended.`,
          `有 ${faults} 行存在问题。全部改正后才能导入。`,
        )}
      </Notice>
    );
  }
  const counts = say(
    `New: ${created}. Existing: ${existing}. `,
    `新建 ${created} 人，已存在 ${existing} 人。`,
  );
  return <Notice tone={dry_run ? "info" : "good"}>{counts + adviceOn(roster)}</Notice>;
}

function Rows({
  preview,
  onImported,
}: {
  preview: Preview;
  onImported: (roster: Roster) => void;
}): JSX.Element {
  const { file, options, roster } = preview;
  const run = (): Promise<void> =>
    api.post<Roster>("/admin/roster", file, options).then(onImported);
  const next = roster.dry_run ? (
    <ActionButton look="primary" onClick={run}>
      {say("Import", "导入")}
    </ActionButton>
  ) : (
    roster.rows.some(hasLink) && (
      <button class="primary" onClick={() => saveLinks(roster)}>
        {say("Download the links", "下载登录链接")}
      </button>
    )
  );
  const faultsFirst = [...roster.rows].sort(
    (one, other) => Number(other.action === "fault") - Number(one.action === "fault"),
  );
  return (
    <Card
      title={roster.dry_run ? say("Preview", "预览") : say("Imported", "已导入")}
      actions={roster.faults === 0 && next}
    >
      <Verdict {...roster} />
      <Ignored {...roster} />
      <Table rows={faultsFirst} columns={columns(options.group)} />
    </Card>
  );
}

export function RosterPage(): JSX.Element {
  const [preview, setPreview] = useState<Preview>();
  const look = async (options: Fields, form: HTMLFormElement): Promise<void> => {
    setPreview(undefined);
    const file = new Blob([await readChosen(new FormData(form).get("file") as File)]);
    const roster = await api.post<Roster>("/admin/roster", file, { ...options, dry_run: true });
    setPreview({ file, options, roster });
  };
  const forgetPreview = (): void => setPreview((last) => (last?.roster.dry_run ? undefined : last));
  return (
    <StaffPage
      title={say("Import a roster", "导入名单")}
      subtitle={say(
        "A CSV file as Excel saves it, with headings such as Name and Student number.",
        "使用 Excel 另存的 CSV 文件即可，表头如“姓名”“学号”。",
      )}
    >
      <Card>
        <Form button={say("Preview", "预览")} onSubmit={look}>
          <div class="fields" onInput={forgetPreview}>
            <Input label={say("CSV file", "CSV 文件")} name="file" type="file" required />
            <GroupInput label={say("Put them in a group", "加入分组")} />
            <Input
              label={say("Encoding, if names look wrong", "编码（姓名乱码时填写）")}
              name="encoding"
              placeholder="BIG5"
            />
            <Checkbox
              name="new_links"
              value="1"
              label={say("New links for existing learners too", "为已存在的学员也生成新链接")}
            />
          </div>
        </Form>
      </Card>
      {preview && (
        <Rows preview={preview} onImported={(roster) => setPreview({ ...preview, roster })} />
      )}
    </StaffPage>
  );
}
