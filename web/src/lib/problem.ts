/** A problem, as the API describes it. */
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
