import type { JSX } from "preact";

import { path, type Query } from "../lib/api";
import type { JobSummary } from "../lib/api-types";
import { formatScore, formatSeconds, formatTime, NOTHING } from "../lib/format";
import { term } from "../lib/glossary";
import { usePaged, useRefresh } from "../lib/hooks";
import { say } from "../lib/language";
import { useProblemTitles } from "../lib/problem";
import { type Column, PagedTable } from "./table";
import { VerdictBadge } from "./verdict";

const REFRESH_MS = 2000;

export function JobLink({ id }: { id: string }): JSX.Element {
  return (
    <a href={path`/jobs/${id}`}>
      <code>{id}</code>
    </a>
  );
}

export function kindOf(job: JobSummary): string {
  if (job.practice) return say("Practice", "练习");
  if (job.kind === "submit") return say("Submission", "提交");
  return job.kind === "exec" ? say("Command", "命令") : term("JobKind", job.kind);
}

function columns(titleOf: (problem: string) => string): Column<JobSummary>[] {
  return [
    { heading: say("Job", "作业"), cell: (job) => <JobLink id={job.id} /> },
    { heading: say("Result", "结果"), cell: (job) => <VerdictBadge of={job} /> },
    { heading: say("Kind", "类型"), cell: kindOf },
    {
      heading: say("Problem", "题目"),
      cell: ({ problem }) => (problem ? titleOf(problem) : NOTHING),
      kind: "prose",
    },
    { heading: say("Score", "得分"), cell: (job) => formatScore(job.score), kind: "number" },
    {
      heading: say("Card time", "卡时"),
      cell: (job) => formatSeconds(job.card_seconds),
      kind: "number",
    },
    {
      heading: say("Submitted", "提交时间"),
      cell: (job) => formatTime(job.created_at),
      kind: "number",
    },
  ];
}

/** One's own jobs, a page at a time. It keeps itself fresh while one of them is unfinished. */
export function JobTable({ query }: { query?: Query }): JSX.Element {
  const jobs = usePaged<JobSummary>("/jobs", query);
  const titleOf = useProblemTitles();
  const hasUnfinished = jobs.value?.items.some((job) => job.state !== "finished") ?? false;
  useRefresh(jobs, hasUnfinished && REFRESH_MS);
  return (
    <PagedTable
      list={jobs}
      columns={columns(titleOf)}
      empty={say("No jobs yet.", "还没有作业。")}
    />
  );
}
