/** What staff have done to exams, and undoing it. */
import type { JSX } from "preact";

import { ActionButton } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge } from "../../components/status";
import { PagedTable, Table } from "../../components/table";
import { api, type Page, path } from "../../lib/api";
import type { Exam, ExamChange } from "../../lib/api-types";
import { formatTime, NOTHING } from "../../lib/format";
import { useGet, usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { navigate } from "../../lib/router";
import { changeIfAgreed, Differences } from "./exam-change";
import { RowActions, UserLink } from "./frame";

type Removal = ExamChange & { before: Pick<Exam, "title" | "title_zh"> };

function undo({ id }: ExamChange, title: string): Promise<boolean> {
  const route = path`/admin/exam-changes/${id}/undo`;
  return changeIfAgreed({ title, route, send: api.post, matters: () => true });
}

function Author({ author, author_display_name }: ExamChange): JSX.Element {
  return <UserLink name={author} display_name={author_display_name} />;
}

export function History({ id, onUndone }: { id: string; onUndone: () => void }): JSX.Element {
  const changes = usePaged<ExamChange>("/admin/exam-changes", { exam: id });
  const takeBack = async (change: ExamChange): Promise<void> => {
    if (!(await undo(change, say("Undo this change?", "要撤销这次修改吗？")))) return;
    changes.reload();
    onUndone();
  };
  const action = (change: ExamChange): JSX.Element => (
    <RowActions>
      {change.undone_at && <Badge tone="neutral">{say("Undone", "已撤销")}</Badge>}
      {change.can_undo && (
        <ActionButton onClick={() => takeBack(change)}>{say("Undo", "撤销")}</ActionButton>
      )}
    </RowActions>
  );
  return (
    <Card title={say("History", "修改记录")}>
      <PagedTable
        list={changes}
        empty={say(
          "Changes of the terms and extensions appear here, and can be undone.",
          "考试设置和放宽的修改会记录在这里，并且可以撤销。",
        )}
        columns={[
          { heading: say("Time", "时间"), cell: (change) => formatTime(change.created_at) },
          { heading: say("By", "操作人"), cell: Author },
          {
            heading: say("For", "学员"),
            cell: ({ user, user_display_name }) =>
              user ? <UserLink name={user} display_name={user_display_name} /> : NOTHING,
          },
          {
            heading: say("Change", "修改内容"),
            cell: (row) => <Differences {...row} />,
            kind: "prose",
          },
          { heading: "", cell: action },
        ]}
      />
    </Card>
  );
}

export function DeletedExams(): JSX.Element | null {
  const removals = useGet<Page<Removal>>("/admin/exam-changes", { kind: "removal" });
  const rows = removals.value?.items.filter((removal) => removal.can_undo) ?? [];
  const restore = async (removal: Removal): Promise<void> => {
    if (await undo(removal, said(removal.before, "title")))
      navigate(path`/admin/exams/${removal.exam}`);
  };
  const action = (removal: Removal): JSX.Element => (
    <RowActions>
      <ActionButton onClick={() => restore(removal)}>{say("Bring back", "恢复")}</ActionButton>
    </RowActions>
  );
  return rows.length === 0 ? null : (
    <Card title={say("Deleted exams", "已删除的考试")}>
      <Table
        rows={rows}
        columns={[
          { heading: say("Exam", "考试"), cell: (row) => said(row.before, "title"), kind: "prose" },
          { heading: say("Deleted", "删除时间"), cell: (row) => formatTime(row.created_at) },
          { heading: say("By", "操作人"), cell: Author },
          { heading: "", cell: action },
        ]}
      />
    </Card>
  );
}
