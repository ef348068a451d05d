/** Problems' titles, for pages that have only their ids. */
import type { Page } from "./api";
import type { ProblemSummary } from "./api-types";
import { useGet } from "./hooks";
import { said } from "./language";

/** Gives a problem's title for its id. The id stands in until the titles have come. */
export function useProblemTitles(): (id: string) => string {
  const problems = useGet<Page<ProblemSummary>>("/problems").value?.items;
  return (id) => {
    const problem = problems?.find((each) => each.id === id);
    return problem ? said(problem, "title") : id;
  };
}
