/** What the staff have changed. */
import type { JSX } from "preact";

import { Card } from "../../components/layout";
import { Badge } from "../../components/status";
import { PagedTable } from "../../components/table";
import { formatTime, NOTHING } from "../../lib/format";
import { usePaged } from "../../lib/hooks";
import { say } from "../../lib/language";
import { StaffPage, UserLink } from "./frame";

const SHOWN_CHARACTERS = 300;

interface AuditEntry {
  at: string;
  user: string;
  method: string;
  path: string;
  details: object;
  status: number | null;
}

function Act({ method, path, details }: AuditEntry): JSX.Element {
  const text = JSON.stringify(details);
  return (
    <div class="act">
      <code>{`${method} ${path.replace("/api/v1", "")}`}</code>
      {text !== "{}" && (
        <small>
          {text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text}
        </small>
      )}
    </div>
  );
}

export function AuditPage(): JSX.Element {
  return (
    <StaffPage title={say("Audit log", "审计日志")}>
      <Card>
        <PagedTable
          list={usePaged<AuditEntry>("/admin/audit")}
          columns={[
            { heading: say("When", "时间"), cell: ({ at }) => formatTime(at) },
            { heading: say("Who", "操作者"), cell: ({ user }) => <UserLink name={user} /> },
            { heading: say("What", "操作"), cell: (entry) => <Act {...entry} />, kind: "prose" },
            {
              heading: say("Answer", "结果"),
              cell: ({ status }) => (
                <Badge tone={status && status < 300 ? "good" : "bad"}>{status ?? NOTHING}</Badge>
              ),
            },
          ]}
        />
      </Card>
    </StaffPage>
  );
}
