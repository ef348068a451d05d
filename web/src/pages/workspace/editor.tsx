import { isolateHistory } from "@codemirror/commands";
import { EditorState, StateEffect, type TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Finding } from "../../lib/api-types";
import { language } from "../../lib/language";
import { showFindings } from "./editor-findings";
import { extensionsFor } from "./editor-setup";
import type { OpenFile } from "./open-file";

/** A file, and a line to go to. Each new object is a new request. */
export interface Place {
  path: string;
  line?: number | null;
}

interface EditorProps {
  file: OpenFile;
  isReadOnly: boolean;
  findings: Finding[];
  place: Place;
}

/** Each file keeps its cursor and its undo history while another is shown. */
const parked = new WeakMap<OpenFile, EditorState>();

function restore(file: OpenFile, isReadOnly: boolean): EditorState {
  const extensions = extensionsFor(file, isReadOnly);
  const before = parked.get(file);
  if (!before) return EditorState.create({ doc: file.text, extensions });
  return before.update({ effects: StateEffect.reconfigure.of(extensions) }).state;
}

/** A text from elsewhere comes in as one edit, which can be undone and spares the cursor. */
function replacement(old: string, text: string): TransactionSpec {
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return {
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    annotations: isolateHistory.of("full"),
  };
}

function centreOn(position: number): StateEffect<unknown> {
  return EditorView.scrollIntoView(position, { y: "center" });
}

export function Editor({ file, isReadOnly, findings, place }: EditorProps): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const identity = [file, language.value];

  useLayoutEffect(() => {
    const made = new EditorView({ state: restore(file, isReadOnly), parent: parent.current! });
    made.dispatch({ effects: centreOn(made.state.selection.main.head) });
    view.current = made;
    return () => {
      parked.set(file, made.state);
      made.destroy();
    };
  }, identity);

  useLayoutEffect(() => {
    view.current!.dispatch(replacement(view.current!.state.doc.toString(), file.text ?? ""));
  }, [...identity, file.generation]);

  useLayoutEffect(() => {
    view.current!.dispatch({ effects: showFindings.of(findings) });
  }, [...identity, file.generation, JSON.stringify(findings)]);

  useLayoutEffect(() => {
    if (!place.line || place.path !== file.path) return;
    const { doc } = view.current!.state;
    const anchor = doc.line(Math.min(place.line, doc.lines)).from;
    view.current!.dispatch({ selection: { anchor }, effects: centreOn(anchor) });
    view.current!.focus();
  }, [file, place]);

  return <div class="editor" ref={parent} />;
}
