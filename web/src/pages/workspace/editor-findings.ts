/**
 * Shows findings under their lines, which they follow as the text is edited. The words are drawn by
 * CSS: beside a block widget, typing over the end of a line made the editor lose its line break.
 */
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import { TONES } from "../../components/findings";
import type { Finding } from "../../lib/api-types";
import { faultsOf } from "../../lib/findings";
import { term } from "../../lib/glossary";
import { said, say } from "../../lib/language";

const GRAVEST_FIRST = ["error", "warning", "hint"] as const;

export const showFindings = StateEffect.define<Finding[]>();

/** A line that has changed since the job is no longer the one that the finding is about. */
function stillApplies({ line, source = "" }: Finding, text: Text): boolean {
  if (!line || line > text.lines) return false;
  // The job may have read other characters than ASCII in another encoding.
  const start = /^[ -~]*/.exec(source.trim())![0].trim();
  return text.line(line).text.trim().startsWith(start);
}

function markLine(findings: Finding[]): Decoration {
  const severity = GRAVEST_FIRST.find((each) => findings.some((one) => one.severity === each))!;
  const words = findings.map(
    (one) => term("FindingKind", one.kind) + say(": ", "：") + said(one, "message"),
  );
  return Decoration.line({
    class: `faulty ${TONES[severity]}`,
    attributes: { "data-findings": [...new Set(words)].join("\n") },
  });
}

function decorate(findings: Finding[], text: Text): DecorationSet {
  const current = faultsOf(findings).filter((finding) => stillApplies(finding, text));
  const ranges = [...new Set(current.map((finding) => finding.line!))].map((line) =>
    markLine(current.filter((finding) => finding.line === line)).range(text.line(line).from),
  );
  return Decoration.set(ranges, true);
}

export const findingsAtLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    for (const effect of transaction.effects)
      if (effect.is(showFindings)) return decorate(effect.value, transaction.newDoc);
    return decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
