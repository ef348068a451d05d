/** The tab's open files. They outlive the page, so that a look at another loses no undo history. */
import { hasSessionEnded } from "../../lib/api";
import type { Workspace } from "../../lib/api-types";
import { hasUserLeft } from "../../lib/session";
import { type Draft, dropDraft, keepDraft, otherDrafts } from "./drafts";
import { fileChanges, OpenFile } from "./open-file";
import { isTooLarge, isWithin } from "./workspace";

const openFiles = new Set<OpenFile>();

export function filesOf(workspace: string): OpenFile[] {
  return [...openFiles].filter((file) => file.workspace === workspace);
}

export function findFile(workspace: string, path: string): OpenFile | undefined {
  return filesOf(workspace).find((file) => file.path === path);
}

export function unsavedFiles(workspace: string): OpenFile[] {
  return filesOf(workspace).filter((file) => !file.isSaved);
}

/** Lists all that this browser holds of the user's and the pool lacks. */
export function allDrafts(): Draft[] {
  const unsaved = [...openFiles].filter((file) => !file.isSaved);
  return [...unsaved.map((file) => file.draft), ...otherDrafts()];
}

export async function openFile(workspace: string, path: string): Promise<OpenFile> {
  const file = findFile(workspace, path) ?? new OpenFile(workspace, path);
  openFiles.add(file);
  // An edit is shown at once, since the pool may be out of reach.
  if (file.isSaved) await file.refresh();
  return file;
}

function close(file: OpenFile): void {
  openFiles.delete(file);
  file.close();
}

/** Drops the edits of a file, or of all the files in a folder. */
export function closeWithin(workspace: string, folder: string): void {
  for (const file of filesOf(workspace)) if (isWithin(file.path, folder)) close(file);
}

export function forgetWorkspace(workspace: string): void {
  filesOf(workspace).forEach(close);
  for (const draft of otherDrafts()) if (draft.workspace === workspace) dropDraft(draft);
  fileChanges.set(fileChanges.value + 1);
}

function resume(draft: Draft): void {
  const before = findFile(draft.workspace, draft.path);
  if (before) close(before);
  const file = OpenFile.from(draft);
  openFiles.add(file);
  void file.save();
}

/** Takes over what other visits left unsaved. A file's second draft waits for the next time. */
export function resumeDrafts(workspace: string): void {
  for (const kept of otherDrafts()) {
    if (kept.workspace !== workspace || findFile(workspace, kept.path)?.isSaved === false) continue;
    const { draft } = OpenFile.from(kept);
    resume(draft);
    if (keepDraft(draft)) dropDraft(kept);
  }
}

/** Unsaved edits follow a file or a folder to its new path. */
export function moveEdits(workspace: string, from: string, to: string): void {
  for (const { draft } of unsavedFiles(workspace)) {
    if (!isWithin(draft.path, from)) continue;
    const moved = { ...draft, path: to + draft.path.slice(from.length) };
    resume(moved);
    keepDraft(moved);
  }
  closeWithin(workspace, from);
}

/** Brings the open files up to a new listing, and tries again to save, since there may be room. */
export function catchUp({ id, entries }: Workspace): void {
  for (const file of filesOf(id)) {
    const entry = entries.find(({ path }) => path === file.path);
    if (file.isSaved && isTooLarge(entry)) close(file);
    // Whatever stops the refresh also stops the next save or listing, which say why.
    else if (entry?.version !== file.version) file.refresh().catch(() => undefined);
    if (file.isStuck) void file.save();
  }
}

/** Returns the files that could not be saved. */
export async function saveAll(workspace: string): Promise<OpenFile[]> {
  await Promise.all(filesOf(workspace).map((file) => file.save()));
  return filesOf(workspace).filter((file) => file.isStuck);
}

hasSessionEnded.subscribe(() => {
  if (!hasSessionEnded.value) for (const file of openFiles) void file.save();
});

addEventListener("beforeunload", (event) => {
  if (!hasUserLeft.value && [...openFiles].some((file) => !file.isSaved)) event.preventDefault();
});
