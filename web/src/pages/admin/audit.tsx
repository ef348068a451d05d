/** What the staff have changed. */
import type { JSX } from "preact";

import { Card } from "../../components/layout";
import { Badge } from "../../components/status";
import { PagedTable } from "../../components/table";
import type { AuditEntry } from "../../lib/api-types";
import { formatTime, NOTHING } from "../../lib/format";
import { usePaged } from "../../lib/hooks";
import { withLocalTimes } from "../../lib/instants";
import { language, say } from "../../lib/language";
import { ownerOf } from "../../lib/person";
import { nameAct } from "./audit-acts";
import { StaffPage, UserLink } from "./frame";

const SHOWN_CHARACTERS = 300;

function Act({ method, path, details }: AuditEntry): JSX.Element {
  const request = `${method} ${path.replace("/api/v1", "")}`;
  const isPreview = ["1", "true"].includes(String(details.dry_run));
  const pairs = Object.entries(details).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  const text = withLocalTimes(pairs.join(" · "), language.value);
  return (
    <div class="act">
      <span>
        {isPreview && say("Preview: ", "预览：")}
        {nameAct(request)}{" "}
        <small>
          <code>{request}</code>
        </small>
      </span>
      {text && (
        <small>
          {text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}
        </small>
      )}
    </div>
  );
}

function Subject({ subject, subject_display_name }: AuditEntry): JSX.Element {
  return subject ? <UserLink name={subject} display_name={subject_display_name} /> : <>{NOTHING}</>;
}

function Outcome({ status }: AuditEntry): JSX.Element {
  if (status === null) return <Badge tone="warning">{say("Interrupted", "中断")}</Badge>;
  if (status < 300) return <Badge tone="good">{say("Done", "完成")}</Badge>;
  return <Badge tone="bad">{say(`Refused (${status})`, `被拒绝（${status}）`)}</Badge>;
}

export function AuditPage(): JSX.Element {
  return (
    <StaffPage title={say("Audit log", "审计日志")}>
      <Card>
        <PagedTable
          list={usePaged<AuditEntry>("/admin/audit")}
          columns={[
            { heading: say("When", "时间"), cell: ({ at }) => formatTime(at) },
            { heading: say("Who", "操作者"), cell: (entry) => <UserLink {...ownerOf(entry)} /> },
            { heading: say("What", "操作"), cell: (entry) => <Act {...entry} />, kind: "prose" },
            { heading: say("To whom", "对象"), cell: Subject },
            { heading: say("Answer", "结果"), cell: Outcome },
          ]}
        />
      </Card>
    </StaffPage>
  );
}
