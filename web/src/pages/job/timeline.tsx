/** The pipes of each core over time. Zooming widens it, and the browser's own scrolling pans. */
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { Loaded, Notice } from "../../components/status";
import { formatNumber } from "../../lib/format";
import { useLoad } from "../../lib/hooks";
import { language, say } from "../../lib/language";
import { pipeColor } from "./pipes";
import { type Lane, loadTrace, MOST_EVENTS, type Slice, type Trace } from "./trace";

const MOST_ZOOM = 256;
const WHEEL_PX_PER_DOUBLING = 200;
const TICKS_IN_SIGHT = 6;

function describe({ name, source, start_us, length_us, busy_share }: Slice): string {
  const [start, length] = [start_us, length_us].map((time) => formatNumber(time, 3));
  const when = say(`at ${start} µs, for ${length} µs`, `始于 ${start} µs，持续 ${length} µs`);
  const percent = formatNumber(100 * busy_share);
  const busy = busy_share < 1 && say(`${percent}% busy`, `繁忙 ${percent}%`);
  return [name, source, when, busy].filter(Boolean).join(" · ");
}

function coreName(name: string): string {
  return say(name, name.replace("Vector core", "矢量核").replace("Cube core", "矩阵核"));
}

interface LaneProps {
  lane: Lane;
  length_us: number;
  onPoint: (slice: Slice) => void;
}

function LaneRow({ lane, length_us, onPoint }: LaneProps): JSX.Element {
  return (
    <div class="lane">
      <span>{lane.pipe}</span>
      <svg viewBox="0 0 1000 1" preserveAspectRatio="none" style={{ color: pipeColor(lane.pipe) }}>
        {lane.slices.map((slice) => (
          <rect
            x={(1000 * slice.start_us) / length_us}
            width={(1000 * slice.length_us) / length_us}
            y={1 - slice.busy_share}
            height={slice.busy_share}
            onPointerEnter={() => onPoint(slice)}
          />
        ))}
      </svg>
    </div>
  );
}

/** Ticks stand at multiples of 1, 2 or 5 times a power of ten. */
function Ruler({ length_us, zoom }: { length_us: number; zoom: number }): JSX.Element {
  const least = length_us / zoom / TICKS_IN_SIGHT;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return (
    <div class="lane ruler">
      <span>µs</span>
      <div>
        {Array.from({ length: Math.ceil(length_us / step) }, (_, tick) => (
          <span style={{ left: `${(100 * tick * step) / length_us}%` }}>
            {formatNumber(tick * step, 4)}
          </span>
        ))}
      </div>
    </div>
  );
}

interface Zoom {
  zoom: number;
  /** Keeps in place what is `x` pixels from the view's left edge, or else its middle. */
  zoomBy: (factor: number, x?: number) => void;
}

function useZoom(view: { current: HTMLElement | null }): Zoom {
  const [zoom, setZoom] = useState(1);
  const anchor = useRef({ share: 0, x: 0 });
  const track = (): HTMLElement => view.current!.querySelector(".ruler > div")!;
  useLayoutEffect(() => {
    const { offsetLeft, offsetWidth } = track();
    view.current!.scrollLeft = offsetLeft + anchor.current.share * offsetWidth - anchor.current.x;
  }, [zoom]);
  const zoomBy = (factor: number, x = view.current!.clientWidth / 2): void => {
    const { offsetLeft, offsetWidth } = track();
    anchor.current = { share: (view.current!.scrollLeft + x - offsetLeft) / offsetWidth, x };
    setZoom((last) => Math.min(Math.max(last * factor, 1), MOST_ZOOM));
  };
  return { zoom, zoomBy };
}

function Chart({ trace: { cores, length_us, isCut } }: { trace: Trace }): JSX.Element {
  const view = useRef<HTMLDivElement>(null);
  const { zoom, zoomBy } = useZoom(view);
  const [pointed, point] = useState<Slice>();
  const rows = useMemo(
    () =>
      cores.map(({ name, lanes }) => (
        <div class="core">
          <strong>{coreName(name)}</strong>
          {lanes.map((lane) => (
            <LaneRow lane={lane} length_us={length_us} onPoint={point} />
          ))}
        </div>
      )),
    [cores, language.value],
  );
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const x = event.clientX - view.current!.getBoundingClientRect().left;
    zoomBy(2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING), x);
  };
  const title = say("Timeline", "时间线");
  return (
    <div class="stack tight">
      <div class="heading">
        <h3>{title}</h3>
        <div class="row">
          <small>{formatNumber(zoom)}×</small>
          <button disabled={zoom === 1} onClick={() => zoomBy(1 / 2)}>
            {say("Zoom out", "缩小")}
          </button>
          <button disabled={zoom === MOST_ZOOM} onClick={() => zoomBy(2)}>
            {say("Zoom in", "放大")}
          </button>
        </div>
      </div>
      <div class="timeline" ref={view} tabIndex={0} role="img" aria-label={title} onWheel={onWheel}>
        <div style={{ width: `${100 * zoom}%` }}>
          <Ruler length_us={length_us} zoom={zoom} />
          {rows}
        </div>
      </div>
      <small>
        {pointed
          ? describe(pointed)
          : say(
              "Times count from the first call. Point at a call to see its line. Ctrl and the wheel zoom.",
              "时间从第一次调用算起。指向某次调用可查看其代码行。按住 Ctrl 滚动滚轮可缩放。",
            )}
      </small>
      {isCut && (
        <Notice tone="warning">
          {say(
            `Only the first ${formatNumber(MOST_EVENTS)} events are drawn. The job's files hold the whole trace.`,
            `只绘制了前 ${formatNumber(MOST_EVENTS)} 个事件。完整的 trace 见作业生成的文件。`,
          )}
        </Notice>
      )}
    </div>
  );
}

export function Timeline({ job, artifact }: { job: string; artifact: string }): JSX.Element {
  const trace = useLoad((signal) => loadTrace(job, artifact, signal), [job, artifact]);
  return (
    <Loaded resource={trace}>{(value) => value.length_us > 0 && <Chart trace={value} />}</Loaded>
  );
}
