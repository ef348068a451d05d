/** Where a case's time goes: by pipe, by line, and over time. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { placeOf } from "../../components/findings";
import { Card, Facts } from "../../components/layout";
import { Bar } from "../../components/status";
import { Table } from "../../components/table";
import type { Case, Job, Profile } from "../../lib/api-types";
import { formatBytes, formatMicroseconds, formatNumber, formatPercent } from "../../lib/format";
import { term } from "../../lib/glossary";
import { say } from "../../lib/language";
import { pipeColor, pipeWork } from "./pipes";
import { Timeline } from "./timeline";

function BusyBars({ pipes }: Profile): JSX.Element {
  const hasBothCores = new Set(pipes.map(({ core }) => core)).size > 1;
  return (
    <div class="busy">
      {pipes.map(({ core, pipe, share, busy_us }) => (
        <>
          <span>
            {hasBothCores && `${term("CoreType", core)} `}
            {pipe} <small>{pipeWork(pipe)}</small>
          </span>
          <Bar share={share} color={pipeColor(pipe)} />
          <span>{formatPercent(share)}</span>
          <small>{formatMicroseconds(busy_us)}</small>
        </>
      ))}
    </div>
  );
}

function CostliestLines({ lines }: Profile): JSX.Element {
  return (
    <Table
      rows={lines}
      columns={[
        { heading: say("Line", "位置"), cell: (line) => <code>{placeOf(line)}</code> },
        {
          heading: say("Busy", "耗时"),
          cell: (line) => formatMicroseconds(line.busy_us),
          kind: "number",
        },
        {
          heading: say("Calls", "调用次数"),
          cell: (line) => formatNumber(line.calls),
          kind: "number",
        },
        { heading: say("Pipe", "流水"), cell: (line) => line.pipe },
        {
          heading: say("Source", "源码"),
          cell: (line) => <code>{line.source?.trim() ?? line.operation}</code>,
          kind: "prose",
        },
      ]}
    />
  );
}

function Totals({ of, profile }: { of: Case; profile: Profile }): JSX.Element {
  const { memory_bound_us, moved_bytes } = profile;
  const heading =
    of.timing === "measured"
      ? say("Kernel time, measured", "核函数耗时（实测）")
      : say("Kernel time, estimated by the CPU model", "核函数耗时（CPU 模型估算）");
  return (
    <Facts
      facts={[
        [heading, formatMicroseconds(of.kernel_us)],
        [
          say("Global memory moved", "搬运的全局内存"),
          moved_bytes != null && formatBytes(moved_bytes),
        ],
        [
          say("Least time to move that", "搬运所需的最短时间"),
          memory_bound_us != null && formatMicroseconds(memory_bound_us),
        ],
      ]}
    />
  );
}

export function ProfileCard({ job }: { job: Job }): JSX.Element | null {
  const [chosenName, choose] = useState<string>();
  const profiled = job.cases.filter((each) => each.profile);
  const shown =
    profiled.find((each) => each.name === chosenName) ??
    profiled.find((each) => each.profile?.trace) ??
    profiled[0];
  if (!shown?.profile) return null;
  const { profile } = shown;
  const choice = profiled.length > 1 && (
    <select
      aria-label={say("Case", "用例")}
      value={shown.name}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {profiled.map(({ name }) => (
        <option value={name}>{name}</option>
      ))}
    </select>
  );
  return (
    <Card title={say("Profile", "性能分析")} actions={choice}>
      <Totals of={shown} profile={profile} />
      <h3>{say("How busy each pipe is, on an average core", "各流水的繁忙程度（各核平均）")}</h3>
      <BusyBars {...profile} />
      {profile.trace && <Timeline job={job.id} artifact={profile.trace} />}
      {profile.lines.length > 0 && (
        <>
          <h3>{say("The costliest lines", "最耗时的代码行")}</h3>
          <CostliestLines {...profile} />
        </>
      )}
    </Card>
  );
}
