import type { JSX } from "preact";

import type { Finding } from "../lib/api-types";
import { faultsOf } from "../lib/findings";
import { term } from "../lib/glossary";
import { said, say } from "../lib/language";
import { Badge, type Tone } from "./status";

type SourceLine = Pick<Finding, "file" | "line" | "source">;

export const TONES: Record<Finding["severity"], Tone> = {
  error: "bad",
  warning: "warning",
  hint: "info",
};

export function placeOf({ file, line }: SourceLine): string {
  return [file, line].filter(Boolean).join(":");
}

function nameCases(cases: string[]): string {
  const noun = cases.length === 1 ? "case" : "cases";
  return say(`${noun} ${cases.join(", ")}`, `用例 ${cases.join("、")}`);
}

interface FindingsProps {
  findings: Finding[];
  /** Makes each finding's place a button. */
  onOpen?: (finding: Finding) => void;
}

/** Each fault once, above the line of source that it is about. */
export function Findings({ findings, onOpen }: FindingsProps): JSX.Element {
  return (
    <>
      {faultsOf(findings).map((finding) => (
        <article class={`finding ${TONES[finding.severity]}`}>
          <div class="row">
            <Badge tone={TONES[finding.severity]}>{term("Severity", finding.severity)}</Badge>
            <strong>{term("FindingKind", finding.kind)}</strong>
            {onOpen && finding.file ? (
              <button class="link" onClick={() => onOpen(finding)}>
                <code>{placeOf(finding)}</code>
              </button>
            ) : (
              <code>{placeOf(finding)}</code>
            )}
            {finding.cases.length > 0 && <small>{nameCases(finding.cases)}</small>}
          </div>
          <p>{said(finding, "message")}</p>
          {finding.source && (
            <pre class="source" data-line={finding.line}>
              {finding.source.trim()}
            </pre>
          )}
        </article>
      ))}
    </>
  );
}
