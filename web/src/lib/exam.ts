/** An exam and one's standing in it, as the API describes them. */
import { say } from "./language";

export interface ProblemStanding {
  problem: string;
  score: number | null;
  verdict: string | null;
  job: string | null;
  attempts_used: number;
  attempts_left: number | null;
}

export interface OwnExam {
  id: string;
  title: string;
  title_zh: string;
  pass_mark: number;
  opens_at: string | null;
  backend: string | null;
  soc: string | null;
  standing: {
    state: "upcoming" | "open" | "closed";
    closes_at: string | null;
    score: number;
    passed: boolean;
    certificate: string | null;
    revoked_certificate: string | null;
    problems: ProblemStanding[];
  };
}

export function attemptsLeft({ attempts_left }: ProblemStanding): string {
  return String(attempts_left ?? say("No limit", "不限"));
}

/** The open exams that a submission for the problem may count for. */
export function openEntries(exams: OwnExam[], problem: string): [OwnExam, ProblemStanding][] {
  return exams.flatMap((exam): [OwnExam, ProblemStanding][] => {
    const entry = exam.standing.problems.find((each) => each.problem === problem);
    return entry && exam.standing.state === "open" ? [[exam, entry]] : [];
  });
}
