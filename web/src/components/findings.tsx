import type { JSX } from "preact";

import { faultsOf } from "../lib/findings";
import { term } from "../lib/glossary";
import type { Finding, SourceLine } from "../lib/job";
import { said, say } from "../lib/language";
import { Badge, type Tone } from "./status";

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
            <Badge tone={TONES[finding.severity]}>{term(finding.severity)}</Badge>
            <strong>{term(finding.kind)}</strong>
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
