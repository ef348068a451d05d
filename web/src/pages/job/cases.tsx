/** A job's cases, and the wrong values of those that are public. */
import type { JSX } from "preact";

import { Card } from "../../components/layout";
import { Badge } from "../../components/status";
import { Table } from "../../components/table";
import { VerdictBadge } from "../../components/verdict";
import type { Case, Job, Mismatch, Value } from "../../lib/api-types";
import { formatMicroseconds, NOTHING } from "../../lib/format";
import { term } from "../../lib/glossary";
import { said, say } from "../../lib/language";
import { ErrorPlot } from "./error-plot";

function formatValue(value: Value): string {
  if (typeof value === "string" || Number.isInteger(value)) return String(value);
  return String(Number(value.toPrecision(8)));
}

function formatInputs({ inputs }: Mismatch): string {
  const values = Object.entries(inputs).map(([name, value]) => `${name} = ${formatValue(value)}`);
  return values.join(", ") || NOTHING;
}

function formatActual({ actual, unwritten }: Mismatch): string {
  return unwritten ? say("never written", "从未写入") : formatValue(actual);
}

function Mismatches({ title, rows }: { title: string; rows: Mismatch[] }): JSX.Element {
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      <Table
        rows={rows}
        columns={[
          {
            heading: say("Element", "元素"),
            cell: (row) => <code>{`${row.output}[${row.position.join(", ")}]`}</code>,
          },
          { heading: say("Index", "下标"), cell: (row) => row.index, kind: "number" },
          { heading: say("Input", "输入"), cell: formatInputs, kind: "number" },
          {
            heading: say("Expected", "期望值"),
            cell: (row) => formatValue(row.expected),
            kind: "number",
          },
          { heading: say("Actual", "实际值"), cell: formatActual, kind: "number" },
        ]}
      />
    </div>
  );
}

function WrongValues({
  of: { name, series, blocks, mismatches },
}: {
  of: Case;
}): JSX.Element | null {
  if (!mismatches) return null;
  const { first, worst = first } = mismatches;
  const isWorstOther = worst.some(({ index }) => !first.some((early) => early.index === index));
  return (
    <Card title={say(`Wrong values in case “${name}”`, `用例“${name}”中的错误值`)}>
      {series && <ErrorPlot series={series} blocks={blocks ?? 1} />}
      <div class="columns wide">
        <Mismatches title={say("The first mismatches", "最先出现的不符")} rows={first} />
        {isWorstOther && (
          <Mismatches title={say("The worst mismatches", "偏差最大的不符")} rows={worst} />
        )}
      </div>
    </Card>
  );
}

function CaseName({ of: { name, hidden } }: { of: Case }): JSX.Element {
  return (
    <>
      {name} {hidden && <Badge>{say("hidden", "隐藏")}</Badge>}
    </>
  );
}

function KernelTime({ of: { kernel_us, timing } }: { of: Case }): JSX.Element {
  return (
    <>
      {formatMicroseconds(kernel_us)}{" "}
      {kernel_us != null && timing && <small>{term("Timing", timing)}</small>}
    </>
  );
}

function detailOf(each: Case, job: Job): string {
  if (!each.message) return NOTHING;
  if (job.message?.includes(each.message)) return say("As above", "见上文");
  if (job.findings.some((found) => found.case === each.name && found.severity === "error"))
    return say("See the findings", "见“发现的问题”");
  const { name } = job.cases.find(({ message }) => message === each.message) ?? each;
  return name === each.name ? said(each, "message") : say(`As in ${name}`, `同 ${name}`);
}

export function Cases({ job }: { job: Job }): JSX.Element | null {
  const { cases } = job;
  if (!cases.some((each) => each.verdict)) return null;
  return (
    <>
      <Card title={say("Cases", "用例")}>
        <Table
          rows={cases}
          columns={[
            { heading: say("Case", "用例"), cell: (each) => <CaseName of={each} /> },
            { heading: say("Result", "结果"), cell: (each) => <VerdictBadge of={each} /> },
            {
              heading: say("Detail", "说明"),
              cell: (each) => detailOf(each, job),
              kind: "prose",
            },
            {
              heading: say("Blocks", "Block 数"),
              cell: (each) => each.blocks ?? NOTHING,
              kind: "number",
            },
            {
              heading: say("Kernel time", "核函数耗时"),
              cell: (each) => <KernelTime of={each} />,
              kind: "number",
            },
          ]}
        />
      </Card>
      {cases.map((each) => (
        <WrongValues of={each} />
      ))}
    </>
  );
}
