import type { JSX } from "preact";

import type { JobState, Verdict } from "../lib/api-types";
import { term } from "../lib/glossary";
import { say } from "../lib/language";
import { Badge, type Tone } from "./status";

/** A job or a case. */
interface Judged {
  verdict: Verdict | null;
  state?: JobState;
  exit_code?: number | null;
}

export function toneOf({ verdict, state, exit_code }: Judged): Tone {
  switch (verdict) {
    case null:
      return state === "running" ? "info" : "neutral";
    case "accepted":
      return "good";
    case "completed":
      return exit_code ? "bad" : "good";
    case "cancelled":
      return "neutral";
    case "unsupported":
    case "system_error":
      return "warning";
    default:
      return "bad";
  }
}

export function outcomeOf({ verdict, state }: Judged): string {
  if (verdict) return term("Verdict", verdict);
  return state ? term("JobState", state) : say("Not run", "未运行");
}

export function VerdictBadge({ of }: { of: Judged }): JSX.Element {
  return <Badge tone={toneOf(of)}>{outcomeOf(of)}</Badge>;
}
