import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Card } from "../../components/layout";
import { formatTime } from "../../lib/format";
import { say } from "../../lib/language";

export interface Point {
  at: string;
  value: number;
}

interface ChartProps {
  title: string;
  points: Point[];
  format: (value: number) => string;
  /** What stands beside the title while no bar is pointed at. */
  summary: string;
}

/** Bars over time. The pointer or the arrow keys read one. */
export function Chart({ title, points, format, summary }: ChartProps): JSX.Element {
  const [index, setIndex] = useState<number>();
  const highest = Math.max(...points.map(({ value }) => value));
  const point = index === undefined ? undefined : points[index];
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) setIndex(Math.min(Math.max((index ?? points.length) + step, 0), points.length - 1));
  };
  const reading = (
    <small role="status">
      {point
        ? say(`${formatTime(point.at)}: `, `${formatTime(point.at)}：`) + format(point.value)
        : summary}
    </small>
  );
  return (
    <Card title={title} actions={reading}>
      <figure class="chart">
        <small>{format(highest)}</small>
        <div
          class="bars"
          role="img"
          aria-label={`${title}, ${summary}`}
          tabIndex={0}
          onKeyDown={onKeyDown}
          onBlur={() => setIndex(undefined)}
          onPointerLeave={() => setIndex(undefined)}
        >
          {points.map(({ value }, each) => (
            <span class={each === index ? "read" : ""} onPointerEnter={() => setIndex(each)}>
              {value > 0 && <span style={{ height: `${(100 * value) / highest}%` }} />}
            </span>
          ))}
        </div>
        <figcaption class="heading">
          <small>{formatTime(points[0]?.at)}</small>
          <small>{say("Now", "现在")}</small>
        </figcaption>
      </figure>
    </Card>
  );
}
