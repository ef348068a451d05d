/** Shows findings under their lines. They move with the lines as the text is edited. */
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

import { TONES } from "../../components/findings";
import { term } from "../../lib/glossary";
import type { Finding } from "../../lib/job";
import { said } from "../../lib/language";

export const showFindings = StateEffect.define<Finding[]>();

class FindingWidget extends WidgetType {
  constructor(private readonly finding: Finding) {
    super();
  }

  toDOM(): HTMLElement {
    const kind = document.createElement("strong");
    kind.textContent = term(this.finding.kind);
    const box = document.createElement("div");
    box.className = `line-finding ${TONES[this.finding.severity]}`;
    box.append(kind, " ", said(this.finding, "message"));
    return box;
  }
}

/** A line that has changed since the job is no longer the one that the finding is about. */
function decorate(findings: Finding[], text: Text): DecorationSet {
  const ranges = findings.flatMap((finding) => {
    if (!finding.line || finding.line > text.lines) return [];
    const line = text.line(finding.line);
    const start = /^[ -~]*/.exec(finding.source?.trim() ?? "")![0].trim();
    if (!line.text.trim().startsWith(start)) return [];
    return [
      Decoration.line({ class: `faulty ${TONES[finding.severity]}` }).range(line.from),
      Decoration.widget({ widget: new FindingWidget(finding), block: true, side: 1 }).range(
        line.to,
      ),
    ];
  });
  return Decoration.set(ranges, true);
}

export const findingsAtLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const shown = transaction.effects.find((effect) => effect.is(showFindings));
    return shown
      ? decorate(shown.value as Finding[], transaction.newDoc)
      : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
