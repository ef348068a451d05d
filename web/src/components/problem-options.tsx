import type { JSX } from "preact";

import type { Page } from "../lib/api";
import type { ProblemSummary } from "../lib/api-types";
import { useGet } from "../lib/hooks";
import { said } from "../lib/language";

/** The pool's problems, for a <select>. */
export function ProblemOptions(): JSX.Element {
  const problems = useGet<Page<ProblemSummary>>("/problems").value?.items ?? [];
  return (
    <>
      {problems.map((problem) => (
        <option value={problem.id}>{said(problem, "title")}</option>
      ))}
    </>
  );
}
