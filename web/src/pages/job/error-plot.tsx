/** Error against index, over the share of each core, so that a lost tail is seen at a glance. */
import type { JSX } from "preact";

import type { ErrorSeries } from "../../lib/api-types";
import { formatNumber } from "../../lib/format";
import { say } from "../../lib/language";

/** More shares than these would be too narrow to tell apart. */
const MOST_SHARES = 128;
const MOST_LABELS = 12;

interface Span {
  first: number;
  length: number;
  mismatched: number;
  unwritten: number;
  error: number;
}

function percent(share: number): string {
  return `${100 * share}%`;
}

function formatError(error: number): string {
  return Number.isFinite(error) ? String(Number(error.toPrecision(3))) : "∞";
}

function wrongSpans({ elements, step, mismatched, unwritten, largest_error }: ErrorSeries): Span[] {
  return largest_error
    .map((error, index) => ({
      first: index * step,
      length: Math.min(step, elements - index * step),
      mismatched: mismatched[index] ?? 0,
      unwritten: unwritten[index] ?? 0,
      error: typeof error === "number" ? error : Infinity,
    }))
    .filter((span) => span.mismatched > 0);
}

function describe({ first, length, mismatched, unwritten, error }: Span): string {
  const range = `${first}–${first + length - 1}`;
  return say(
    `Index ${range}: ${mismatched} wrong, ${unwritten} never written, largest error ${formatError(error)}`,
    `下标 ${range}：${mismatched} 个错误，${unwritten} 个从未写入，最大误差 ${formatError(error)}`,
  );
}

function Shares({ blocks }: { blocks: number }): JSX.Element {
  const labelEvery = Math.ceil(blocks / MOST_LABELS);
  return (
    <div class="shares">
      {Array.from({ length: blocks }, (_, block) => (
        <div>{block % labelEvery === 0 && <span>{block}</span>}</div>
      ))}
    </div>
  );
}

export function ErrorPlot({
  series,
  blocks,
}: {
  series: ErrorSeries;
  blocks: number;
}): JSX.Element {
  const spans = wrongSpans(series);
  const top = Math.max(0, ...spans.map((span) => span.error).filter(Number.isFinite));
  const hasShares = blocks > 1 && blocks <= MOST_SHARES;
  const heightOf = ({ unwritten, error }: Span): number =>
    unwritten > 0 || error > top ? 1 : error / top;
  const label = say(
    `Error of ${series.output} against index`,
    `${series.output} 的误差随下标的分布`,
  );
  return (
    <figure class="error-plot">
      <div class="scale">
        <span>{top > 0 ? formatError(top) : "∞"}</span>
        <span>0</span>
      </div>
      <div class="area" role="img" aria-label={label}>
        {hasShares && <Shares blocks={blocks} />}
        {spans.map((span) => (
          <div
            class={span.unwritten > 0 ? "span warning" : "span bad"}
            title={describe(span)}
            style={{
              left: `min(${percent(span.first / series.elements)}, 100% - 3px)`,
              width: percent(span.length / series.elements),
              height: percent(heightOf(span)),
            }}
          />
        ))}
      </div>
      <div class="axis">
        <span>0</span>
        <span>{label}</span>
        <span>{formatNumber(series.elements - 1)}</span>
      </div>
      <figcaption class="row">
        <span class="key bad">{say("Largest error of the wrong values", "错误值的最大误差")}</span>
        <span class="key warning">{say("Never written", "从未写入")}</span>
        {hasShares && (
          <span class="key neutral">
            {say(
              `Each core's share, if the ${blocks} blocks split the output evenly`,
              `各核负责的范围（按 ${blocks} 个 Block 均分）`,
            )}
          </span>
        )}
      </figcaption>
    </figure>
  );
}
