/** Reads a job's Chrome trace into lanes: one for each pipe of each core. */
import { unpackTar } from "modern-tar";

import { path, Refusal, send } from "../../lib/api";

/** The CPU model writes fewer. A card's trace, or one that a kernel forged, may have more. */
export const MOST_EVENTS = 20000;

interface TraceEvent {
  ph: string;
  name: string;
  pid: number | string;
  tid?: number | string;
  ts?: number | string;
  dur?: number | string;
  args?: { name?: string; source?: string; busy_percent?: number };
}

export interface Slice {
  name: string;
  source: string;
  start_us: number;
  length_us: number;
  /** Under 1 for a slice that sums up many calls and the pauses between them. */
  busy_share: number;
}

export interface Lane {
  pipe: string;
  slices: Slice[];
}

export interface Trace {
  cores: { name: string; lanes: Lane[] }[];
  length_us: number;
  isCut: boolean;
}

function namesOf(
  events: TraceEvent[],
  kind: string,
  keyOf: (event: TraceEvent) => string,
): Map<string, string> {
  const namings = events.filter((event) => event.ph === "M" && event.name === kind);
  return new Map(namings.map((event) => [keyOf(event), String(event.args?.name)]));
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): [string, T[]][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups].sort(([left], [right]) => left.localeCompare(right, "en", { numeric: true }));
}

function arrange(all: TraceEvent[]): Trace {
  const events = all.slice(0, MOST_EVENTS);
  const coreOf = (event: TraceEvent): string => String(event.pid);
  const laneOf = (event: TraceEvent): string => `${event.pid}/${event.tid}`;
  const coreNames = namesOf(events, "process_name", coreOf);
  const laneNames = namesOf(events, "thread_name", laneOf);
  const spans = events.filter(({ ph, ts, dur }) => ph === "X" && Number(ts) + Number(dur) >= 0);
  const origin = Math.min(...spans.map(({ ts }) => Number(ts)));
  const sliceOf = ({ name, args, ts, dur }: TraceEvent): Slice => ({
    name: String(name),
    source: String(args?.source ?? ""),
    start_us: Number(ts) - origin,
    length_us: Number(dur),
    busy_share: Number(args?.busy_percent ?? 100) / 100,
  });
  return {
    isCut: all.length > events.length,
    length_us: Math.max(0, ...spans.map(({ ts, dur }) => Number(ts) - origin + Number(dur))),
    cores: groupBy(spans, coreOf).map(([core, ofCore]) => ({
      name: coreNames.get(core) ?? core,
      lanes: groupBy(ofCore, laneOf).map(([lane, ofLane]) => ({
        pipe: laneNames.get(lane) ?? lane,
        slices: ofLane.map(sliceOf),
      })),
    })),
  };
}

export async function loadTrace(
  job: string,
  artifact: string,
  signal: AbortSignal,
): Promise<Trace> {
  const response = await send("GET", path`/jobs/${job}/artifacts`, { signal });
  try {
    const files = await unpackTar(response.body!.pipeThrough(new DecompressionStream("gzip")));
    const file = files.find(({ header }) => header.name === artifact);
    const trace = JSON.parse(new TextDecoder().decode(file?.data)) as
      TraceEvent[] | { traceEvents: TraceEvent[] };
    return arrange(Array.isArray(trace) ? trace : trace.traceEvents);
  } catch {
    throw new Refusal(
      `The timeline cannot be drawn, because ${artifact} could not be read as a Chrome trace.`,
      `无法绘制时间线：未能按 Chrome trace 格式读取 ${artifact}。`,
    );
  }
}
