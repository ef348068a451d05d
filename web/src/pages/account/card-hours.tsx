/** The balance, and where it went. */
import type { JSX } from "preact";

import { JobLink } from "../../components/job-table";
import { Card, Facts } from "../../components/layout";
import { PagedTable } from "../../components/table";
import type { LedgerEntry, Quota } from "../../lib/api-types";
import { formatNumber, formatSeconds, formatTime, NOTHING } from "../../lib/format";
import { backendName, namesOf, term } from "../../lib/glossary";
import { useGet, usePaged } from "../../lib/hooks";
import { say } from "../../lib/language";

function Balance({
  card_seconds_left,
  card_seconds_used,
  card_seconds_reserved,
  rates,
}: Quota): JSX.Element {
  const prices = namesOf("Backend").map(
    (backend) => `${backendName(backend)} ×${formatNumber(rates[backend], 4)}`,
  );
  return (
    <Facts
      facts={[
        [
          say("Left", "剩余"),
          <strong>
            {card_seconds_left === null
              ? say("No limit", "不限")
              : formatSeconds(card_seconds_left)}
          </strong>,
        ],
        [say("Used", "已用"), formatSeconds(card_seconds_used)],
        [
          say("Held by running jobs", "运行中的作业预留"),
          card_seconds_reserved > 0 && formatSeconds(card_seconds_reserved),
        ],
        [say("Rate, for the run stage only", "费率（仅运行阶段计费）"), prices.join(" · ")],
      ]}
    />
  );
}

/** The pool words one reason itself. The others are what staff typed. */
function reasonOf(reason: string | null): string {
  return reason === "new user" ? say("New account", "新账号") : (reason ?? NOTHING);
}

function signed({ card_seconds }: LedgerEntry): string {
  return (card_seconds > 0 ? "+" : "") + formatSeconds(card_seconds);
}

/** Staff may name another user. */
export function CardHours({ user }: { user?: string }): JSX.Element {
  const quota = useGet<Quota>("/quota", { user, limit: 1 }).value;
  return (
    <Card title={say("Card-hours", "卡时")}>
      {quota && <Balance {...quota} />}
      <PagedTable
        list={usePaged<LedgerEntry>("/quota", { user, limit: 10 })}
        empty={say("No grants or charges yet.", "还没有发放或扣费记录。")}
        columns={[
          { heading: say("When", "时间"), cell: (entry) => formatTime(entry.created_at) },
          { heading: say("Kind", "类型"), cell: (entry) => term("LedgerKind", entry.kind) },
          {
            heading: say("For", "事由"),
            cell: ({ job, reason }) => (job ? <JobLink id={job} /> : reasonOf(reason)),
          },
          { heading: say("Expires", "到期时间"), cell: (entry) => formatTime(entry.expires_at) },
          { heading: say("Card time", "卡时"), cell: signed, kind: "number" },
        ]}
      />
    </Card>
  );
}
