import type { JSX } from "preact";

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

interface FindingsProps {
  findings: Finding[];
  /** Makes each finding's place a button. */
  onOpen?: (finding: Finding) => void;
}

/** Each finding above the line of source that it is about. */
export function Findings({ findings, onOpen }: FindingsProps): JSX.Element {
  return (
    <>
      {findings.map((finding) => (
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
            {finding.case && <small>{say(`case ${finding.case}`, `用例 ${finding.case}`)}</small>}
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
