/** A problem, as the API describes it. */
import type { Page } from "./api";
import { useGet } from "./hooks";
import { said } from "./language";

export interface ProblemSummary {
  id: string;
  title: string;
  title_zh: string;
  operator: string;
}

export interface Problem extends ProblemSummary {
  statement: string;
  statement_zh: string;
  forbidden_calls?: string[];
  starter: Record<string, string>;
}

/** Gives a problem's title for its id. The id stands in until the titles have come. */
export function useProblemTitles(): (id: string) => string {
  const problems = useGet<Page<ProblemSummary>>("/problems").value?.items;
  return (id) => {
    const problem = problems?.find((each) => each.id === id);
    return problem ? said(problem, "title") : id;
  };
}
