/** The pool's load, now and over time. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Loaded } from "../../components/status";
import type { LoadStep, Statistics } from "../../lib/api-types";
import { formatNumber, formatSeconds } from "../../lib/format";
import { useGet, useRefresh } from "../../lib/hooks";
import { say } from "../../lib/language";
import { isAdmin } from "../../lib/session";
import { Chart, type Point } from "./chart";
import { StaffPage } from "./frame";
import { Workers } from "./workers";

const REFRESH_MS = 30_000;

type Measure = Exclude<keyof LoadStep, "at">;

function Charts({ load: { queued, running, steps } }: { load: Statistics }): JSX.Element {
  const series = (measure: Measure): Point[] =>
    steps.map((step) => ({ at: step.at, value: step[measure] ?? 0 }));
  const total = (measure: Measure): number =>
    series(measure).reduce((sum, { value }) => sum + value, 0);
  const inAll = (text: string): string => say(`${text} in all`, `共 ${text}`);
  const longest = formatSeconds(Math.max(...series("longest_wait_s").map(({ value }) => value)));
  return (
    <div class="columns charts">
      <Chart
        title={say("Queue depth", "队列长度")}
        points={series("peak_queued")}
        format={formatNumber}
        summary={say(
          `Now ${queued} queued, ${running} running`,
          `当前 ${queued} 个排队，${running} 个运行`,
        )}
      />
      <Chart
        title={say("Mean wait", "平均等待时间")}
        points={series("mean_wait_s")}
        format={formatSeconds}
        summary={say(`The longest was ${longest}`, `最长 ${longest}`)}
      />
      <Chart
        title={say("Card time used", "卡时用量")}
        points={series("card_seconds")}
        format={formatSeconds}
        summary={inAll(formatSeconds(total("card_seconds")))}
      />
      <Chart
        title={say("Jobs submitted", "提交的作业")}
        points={series("submitted")}
        format={formatNumber}
        summary={inAll(formatNumber(total("submitted")))}
      />
    </div>
  );
}

function History({ hours }: { hours: string }): JSX.Element {
  const load = useGet<Statistics>("/admin/statistics", { hours });
  useRefresh(load, REFRESH_MS);
  return <Loaded resource={load}>{(value) => <Charts load={value} />}</Loaded>;
}

export function PoolPage(): JSX.Element {
  const [hours, setHours] = useState("24");
  const period = (
    <select
      aria-label={say("Period", "时间范围")}
      value={hours}
      onChange={(event) => setHours(event.currentTarget.value)}
    >
      <option value="1">{say("The last hour", "最近 1 小时")}</option>
      <option value="24">{say("The last day", "最近 1 天")}</option>
      <option value="168">{say("The last week", "最近 7 天")}</option>
      <option value="720">{say("The last 30 days", "最近 30 天")}</option>
    </select>
  );
  return (
    <StaffPage title={say("Pool", "资源池")} actions={period}>
      <History hours={hours} />
      {isAdmin() && <Workers />}
    </StaffPage>
  );
}
