/** An exam and its gradebook, as the API describes them to staff. */
import type { OwnExam, ProblemStanding } from "../../lib/exam";

export interface Exam extends Omit<OwnExam, "standing"> {
  state: "upcoming" | "open" | "closed";
  problems: string[];
  closes_at: string | null;
  attempt_limit: number | null;
  group: string | null;
}

export interface Standing extends Omit<OwnExam["standing"], "problems"> {
  name: string;
  display_name: string | null;
  student_number: string | null;
  extended_to: string | null;
  extra_attempts: number;
  problems: (ProblemStanding & { late: number })[];
}

export interface Rate {
  attempted: number;
  passed: number;
  pass_rate: number | null;
}

export interface Tally {
  jobs: number;
  learners: number;
}

export interface Gradebook {
  exam: Exam;
  learners: Standing[];
  summary: Rate & { learners: number };
  problems: (Rate & { problem: string; attempts: number })[];
  verdicts: (Tally & { verdict: string })[];
  findings: (Tally & { kind: string })[];
}
