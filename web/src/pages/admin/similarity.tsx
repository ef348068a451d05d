/** Submissions that are alike beyond the starter, as a list and side by side. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { JobLink } from "../../components/job-table";
import { Card } from "../../components/layout";
import { PersonName } from "../../components/person";
import { Bar, Loaded } from "../../components/status";
import { PagedTable } from "../../components/table";
import { type Page, path } from "../../lib/api";
import type {
  Entrant,
  ProblemSummary,
  SimilarPair,
  SourceComparison,
  SourceSpan,
} from "../../lib/api-types";
import { formatPercent } from "../../lib/format";
import { useGet, usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { formatPerson } from "../../lib/person";
import { address } from "../../lib/router";
import { StaffPage } from "./frame";

const THRESHOLDS = [0.3, 0.5, 0.7, 0.9];

/** Only a whole copy is 100%. */
function formatSimilarity(share: number): string {
  return formatPercent(Math.floor(Math.round(1000 * share) / 10) / 100);
}

export function SimilarPairs({ problem }: { problem: string }): JSX.Element {
  const [min, setMin] = useState("0.5");
  const pairs = usePaged<SimilarPair>(path`/admin/problems/${problem}/similarity`, { min });
  const total = (pairs.value as (Page<SimilarPair> & { total: number }) | undefined)?.total ?? 0;
  const threshold = (
    <select
      aria-label={say("Least similarity", "最低相似度")}
      value={min}
      onChange={(event) => setMin(event.currentTarget.value)}
    >
      {THRESHOLDS.map((share) => (
        <option value={share}>≥ {formatPercent(share)}</option>
      ))}
    </select>
  );
  const compare = ({ left, right }: SimilarPair): JSX.Element => (
    <a href={path`/admin/problems/${problem}/pair?left=${left.job}&right=${right.job}`}>
      {say("Side by side", "并排对比")}
    </a>
  );
  return (
    <Card title={say("Similar submissions", "相似的提交")} actions={threshold}>
      {total > 1 && (
        <p class="muted">
          {say(
            `${total} pairs. Among equals, those whose shared code few others have come first.`,
            `共 ${total} 对。相似度相同时，相同代码越少见的越靠前。`,
          )}
        </p>
      )}
      <PagedTable
        list={pairs}
        empty={say("No two are this alike.", "没有达到此相似度的提交。")}
        columns={[
          { heading: say("One", "提交者"), cell: ({ left }) => <PersonName {...left} /> },
          {
            heading: say("The other", "另一提交者"),
            cell: ({ right }) => <PersonName {...right} />,
          },
          {
            heading: say("Similarity", "相似度"),
            cell: (pair) => formatSimilarity(pair.similarity),
            kind: "number",
          },
          { heading: "", cell: (pair) => <Bar share={pair.similarity} /> },
          { heading: "", cell: compare, kind: "number" },
        ]}
      />
    </Card>
  );
}

interface SideProps {
  entrant: Entrant;
  spans: SourceSpan[];
  current: number;
}

function Source({
  file,
  text,
  spans,
  current,
}: { file: string; text: string } & Omit<SideProps, "entrant">): JSX.Element {
  const holds = (span: SourceSpan | undefined, line: number): boolean =>
    span?.file === file && span.first_line <= line && line <= span.last_line;
  const lookOf = (line: number): string => {
    if (holds(spans[current], line)) return "current";
    return spans.some((span) => holds(span, line)) ? "matched" : "";
  };
  return (
    <>
      <strong>{file}</strong>
      {text.split(/\r?\n/).map((line, index) => (
        <span class={lookOf(index + 1)} data-line={index + 1}>
          {line}
        </span>
      ))}
    </>
  );
}

function Side({ entrant, spans, current }: SideProps): JSX.Element {
  const { job, files = {} } = entrant;
  const showCurrent = (view: HTMLElement | null): void => {
    const line = view?.querySelector<HTMLElement>(".current");
    if (line) view?.scrollTo({ top: line.offsetTop - view.clientHeight / 4 });
  };
  return (
    <Card title={formatPerson(entrant)} actions={<JobLink id={job} />}>
      <pre class="listing" tabIndex={0} ref={showCurrent}>
        {Object.entries(files).map(([file, text]) => (
          <Source file={file} text={text} spans={spans} current={current} />
        ))}
      </pre>
    </Card>
  );
}

function SideBySide({ left, right, matches, similarity }: SourceComparison): JSX.Element {
  const [current, setCurrent] = useState(0);
  const place = `${Math.min(current + 1, matches.length)} / ${matches.length}`;
  return (
    <>
      <div class="row">
        <strong>{`${say("Similarity", "相似度")} ${formatSimilarity(similarity)}`}</strong>
        <button disabled={current === 0} onClick={() => setCurrent(current - 1)}>
          {say("Previous match", "上一处")}
        </button>
        <button disabled={current + 1 >= matches.length} onClick={() => setCurrent(current + 1)}>
          {say("Next match", "下一处")}
        </button>
        <small role="status">{place}</small>
      </div>
      <div class="columns">
        <Side entrant={left} spans={matches.map((match) => match.left)} current={current} />
        <Side entrant={right} spans={matches.map((match) => match.right)} current={current} />
      </div>
    </>
  );
}

export function PairPage({ id }: { id: string }): JSX.Element {
  const asked = address.value.searchParams;
  const comparison = useGet<SourceComparison>(
    path`/admin/jobs/${asked.get("left") ?? ""}/similarity`,
    {
      with: asked.get("right"),
    },
  );
  const problem = useGet<ProblemSummary>(path`/problems/${id}`).value;
  const title = problem ? said(problem, "title") : id;
  return (
    <StaffPage
      width="full"
      title={say(`Two submissions to ${title}`, `“${title}”的两份提交`)}
      subtitle={say(
        "The starter is discounted. Short solutions can be alike by chance, so read before you judge.",
        "起始工程的代码不计在内。较短的解答可能碰巧相似，请阅读后再下结论。",
      )}
    >
      <Loaded resource={comparison}>{(value) => <SideBySide {...value} />}</Loaded>
    </StaffPage>
  );
}
