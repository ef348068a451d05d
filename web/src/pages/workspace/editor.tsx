import { EditorState, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Finding } from "../../lib/job";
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
  const isCurrent = before.doc.toString() === file.text;
  // A text from elsewhere comes in as an edit, so that it can be undone.
  const changes = isCurrent ? [] : { from: 0, to: before.doc.length, insert: file.text };
  return before.update({ changes, effects: StateEffect.reconfigure.of(extensions) }).state;
}

function centreOn(position: number): StateEffect<unknown> {
  return EditorView.scrollIntoView(position, { y: "center" });
}

export function Editor({ file, isReadOnly, findings, place }: EditorProps): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const identity = [file, file.generation, language.value];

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
    view.current!.dispatch({ effects: showFindings.of(findings) });
  }, [...identity, JSON.stringify(findings)]);

  useLayoutEffect(() => {
    if (!place.line || place.path !== file.path) return;
    const { doc } = view.current!.state;
    const anchor = doc.line(Math.min(place.line, doc.lines)).from;
    view.current!.dispatch({ selection: { anchor }, effects: centreOn(anchor) });
    view.current!.focus();
  }, [file, place]);

  return <div class="editor" ref={parent} />;
}
