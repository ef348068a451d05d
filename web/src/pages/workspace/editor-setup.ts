/** CodeMirror's extensions. Colours are in styles/workspace.css, where they follow the theme. */
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { say } from "../../lib/language";
import { findingsAtLines } from "./editor-findings";
import type { OpenFile } from "./open-file";

const CPP_NAME = /\.(c|cc|cpp|cxx|cce|asc|h|hh|hpp|inc)$/i;

const CHINESE_PHRASES = {
  Find: "查找",
  Replace: "替换为",
  next: "下一个",
  previous: "上一个",
  all: "全部",
  "match case": "区分大小写",
  regexp: "正则表达式",
  "by word": "全字匹配",
  replace: "替换",
  "replace all": "全部替换",
  close: "关闭",
  "Go to line": "跳转到行",
  go: "跳转",
};

/**
 * When late highlighting moves the text that holds the caret, Chromium reports the caret in the
 * right place, between two nodes, and yet types in another. Setting it again makes them agree.
 */
const keepCaret = EditorView.updateListener.of(({ view }) => {
  const selection = getSelection();
  if (!selection?.anchorNode || !selection.focusNode) return;
  if (!view.hasFocus || view.compositionStarted) return;
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
  if (anchorNode instanceof Element || focusNode instanceof Element)
    selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
});

export function extensionsFor(file: OpenFile, isReadOnly: boolean): Extension {
  const saveNow = (): boolean => {
    void file.save();
    return true;
  };
  return [
    EditorView.cspNonce.of(document.querySelector<HTMLElement>("link[nonce]")?.nonce ?? ""),
    EditorView.contentAttributes.of({ "aria-label": file.path }),
    EditorState.phrases.of(say<Record<string, string>>({}, CHINESE_PHRASES)),
    EditorState.readOnly.of(isReadOnly),
    lineNumbers(),
    highlightActiveLineGutter(),
    highlightSelectionMatches(),
    history(),
    bracketMatching(),
    indentOnInput(),
    indentUnit.of(/(^|\/)Makefile$/.test(file.path) ? "\t" : "    "),
    CPP_NAME.test(file.path) ? cpp() : [],
    syntaxHighlighting(classHighlighter),
    findingsAtLines,
    keepCaret,
    keymap.of([
      { key: "Mod-s", run: saveNow },
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      indentWithTab,
    ]),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) file.edit(state.doc.toString());
    }),
  ];
}
