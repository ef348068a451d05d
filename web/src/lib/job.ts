/** A job, as the API describes it. */
import type { Owned } from "./person";

export interface Message {
  message: string | null;
  message_zh: string | null;
}

/** A value that is not finite is "nan", "inf" or "-inf". */
export type Value = number | string;

export interface JobSummary extends Message, Owned {
  id: string;
  kind: "submit" | "build" | "test" | "exec" | "import" | "check";
  state: "queued" | "running" | "finished";
  verdict: string | null;
  problem: string | null;
  practice: boolean;
  score: number | null;
  backend: string | null;
  soc: string | null;
  card_seconds: number;
  created_at: string;
  workspace: string | null;
  command: string | null;
  exit_code: number | null;
}

export interface Job extends JobSummary {
  waiting?: (Message & { place: number }) | null;
  notes: Message[];
  stages: Stage[];
  cases: Case[];
  findings: Finding[];
  artifacts: { path: string; bytes: number }[];
  attempts?: Attempt[];
  demands?: (Message & { name: string; state: "passed" | "failed" | "not_reached" })[];
}

/** What a job means for one exam. */
export interface Attempt extends Message {
  exam: string;
  title: string;
  title_zh: string;
  state: string;
  /** Is there only if this job earns it. */
  certificate: string | null;
  cancel_spends: boolean;
}

export interface Stage {
  name: string;
  state: "running" | "done" | "failed";
  wall_ms?: number | null;
}

export interface SourceLine {
  file?: string | null;
  line?: number | null;
  source?: string;
}

export interface Finding extends Message, SourceLine {
  kind: string;
  severity: "error" | "warning" | "hint";
  case?: string;
  /** The same file, from the top of the upload or the workspace. */
  path?: string | null;
}

export interface Case extends Partial<Message> {
  name: string;
  hidden?: boolean;
  verdict: string | null;
  exit_code?: number | null;
  kernel_us?: number | null;
  timing?: "measured" | "estimated";
  blocks?: number | null;
  mismatches?: { first: Mismatch[]; worst?: Mismatch[] };
  series?: ErrorSeries;
  profile?: Profile;
}

export interface Mismatch {
  output: string;
  index: number;
  position: number[];
  inputs: Record<string, Value>;
  expected: Value;
  actual: Value;
  unwritten?: boolean;
}

/** Entry N of each list is about the `step` elements from index N * step. */
export interface ErrorSeries {
  output: string;
  elements: number;
  step: number;
  mismatched: number[];
  unwritten: number[];
  largest_error: Value[];
}

export interface Profile {
  pipes: { core: string; pipe: string; busy_us: number | null; share: number }[];
  lines: (SourceLine & {
    operation: string;
    pipe: string;
    calls: number | null;
    busy_us: number | null;
  })[];
  memory_bound_us?: number | null;
  moved_bytes?: number | null;
  trace?: string;
}
