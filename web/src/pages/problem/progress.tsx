/** How far the learner has come with a problem. */
import type { JSX } from "preact";

import { VerdictBadge } from "../../components/verdict";
import { api, type Page, path } from "../../lib/api";
import type { OwnExam, Result } from "../../lib/api-types";
import { attemptsLeft, openEntries } from "../../lib/exam";
import { formatScore } from "../../lib/format";
import { type Resource, useLoad } from "../../lib/hooks";
import { said, say } from "../../lib/language";

export interface Progress {
  results: Result[];
  exams: OwnExam[];
}

interface ProgressProps {
  progress: Progress;
  problem: string;
}

export function useProgress(): Resource<Progress> {
  return useLoad(async (signal) => {
    const [results, exams] = await Promise.all([
      api.get<Page<Result>>("/me/results", {}, signal),
      api.get<Page<OwnExam>>("/exams", {}, signal),
    ]);
    return { results: results.items, exams: exams.items };
  }, []);
}

export function BestResult({ progress, problem }: ProgressProps): JSX.Element {
  const best = progress.results.find((result) => result.problem === problem);
  if (!best) return <span class="muted">{say("None yet", "暂无")}</span>;
  const score = formatScore(best.score);
  return (
    <a href={path`/jobs/${best.job}`}>
      <VerdictBadge of={best} /> <small>{say(`${score} of 100`, `${score} 分`)}</small>
    </a>
  );
}

export function AttemptsLeft({ progress, problem }: ProgressProps): JSX.Element {
  const entries = openEntries(progress.exams, problem);
  if (entries.length === 0) return <span class="muted">{say("No limit", "不限")}</span>;
  return (
    <>
      {entries.map(([exam, entry]) => (
        <div>
          {attemptsLeft(entry)} · <a href={path`/exams/${exam.id}`}>{said(exam, "title")}</a>
        </div>
      ))}
    </>
  );
}
