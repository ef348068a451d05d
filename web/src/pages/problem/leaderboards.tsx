import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { JobLink } from "../../components/job-table";
import { Card } from "../../components/layout";
import { PersonName } from "../../components/person";
import { Badge, Loaded } from "../../components/status";
import { Table } from "../../components/table";
import { type Page, path } from "../../lib/api";
import type { Leaderboard, LeaderboardEntry } from "../../lib/api-types";
import { formatMicroseconds, formatTime } from "../../lib/format";
import { useGet } from "../../lib/hooks";
import { say } from "../../lib/language";
import { ownerOf } from "../../lib/person";
import { currentUser } from "../../lib/session";

const MOST_ENTRIES = 1000;

function Name(entry: LeaderboardEntry): JSX.Element {
  return (
    <>
      <PersonName {...ownerOf(entry)} />{" "}
      {entry.user === currentUser.value?.name && <Badge tone="info">{say("you", "我")}</Badge>}
    </>
  );
}

function Board({
  soc,
  timing,
  entries,
  total,
  onMore,
}: Leaderboard & { onMore?: () => void }): JSX.Element {
  const source =
    timing === "measured"
      ? say("Measured on a card", "在 NPU 卡上实测")
      : say("Estimated by the CPU model", "由 CPU 模型估算");
  return (
    <Card title={soc} actions={<Badge>{source}</Badge>}>
      <Table
        rows={entries}
        columns={[
          { heading: say("Rank", "名次"), cell: (entry) => entry.rank },
          { heading: say("Learner", "学员"), cell: Name },
          { heading: say("Job", "作业"), cell: ({ job }) => job && <JobLink id={job} /> },
          {
            heading: say("Kernel time", "核函数耗时"),
            cell: (entry) => formatMicroseconds(entry.kernel_us),
            kind: "number",
          },
          {
            heading: say("Submitted", "提交时间"),
            cell: (entry) => formatTime(entry.submitted_at),
            kind: "number",
          },
        ]}
      />
      {total > entries.length && (
        <div class="row end">
          <small>
            {say(
              `The first ${entries.length} of ${total}`,
              `共 ${total} 人，显示前 ${entries.length} 名`,
            )}
          </small>
          {onMore && <button onClick={onMore}>{say("Show more", "显示更多")}</button>}
        </div>
      )}
    </Card>
  );
}

export function Leaderboards({ problem }: { problem: string }): JSX.Element {
  const [limit, setLimit] = useState<number>();
  const boards = useGet<Page<Leaderboard>>(path`/problems/${problem}/leaderboards`, { limit });
  const onMore = limit ? undefined : () => setLimit(MOST_ENTRIES);
  const nobody = (
    <Card>
      <p class="empty">{say("Nobody has passed this problem yet.", "还没有人通过本题。")}</p>
    </Card>
  );
  return (
    <Loaded resource={boards}>
      {({ items }) =>
        items.length > 0 ? items.map((board) => <Board {...board} onMore={onMore} />) : nobody
      }
    </Loaded>
  );
}
