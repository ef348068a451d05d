/** Edits that the pool does not have yet. The browser keeps them, so that a reload loses none. */
import { path } from "../../lib/api";
import { currentUser, hasUserLeft } from "../../lib/session";

export interface Draft {
  workspace: string;
  path: string;
  text: string;
  lineEnd: string;
  /** The version that was edited. A file that the pool lacks has none. */
  version?: string;
}

interface KeptDraft extends Draft {
  /** Tells one loading of the app from another, since two tabs may be editing one file. */
  visit: string;
}

/** A browser's storage may be full or turned off. The question before leaving remains then. */
function ifPossible<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const visit = crypto.getRandomValues(new Uint32Array(2)).join("-");
const visitBeforeReload = ifPossible(() => sessionStorage.getItem("visit"));
ifPossible(() => sessionStorage.setItem("visit", visit));

function prefix(): string {
  return path`draft/${currentUser.value?.name ?? ""}/`;
}

function keyOf(draft: Draft & Partial<KeptDraft>): string {
  return prefix() + path`${draft.visit ?? visit}/${draft.workspace}/${draft.path}`;
}

/** Returns whether there was room. */
export function keepDraft(draft: Draft): boolean {
  // The tab that signed out has deleted the drafts, and none may come back.
  if (hasUserLeft.value) return false;
  const keep = (): boolean => {
    localStorage.setItem(keyOf(draft), JSON.stringify({ ...draft, visit }));
    return true;
  };
  return ifPossible(keep) ?? false;
}

export function dropDraft(draft: Draft | KeptDraft): void {
  ifPossible(() => localStorage.removeItem(keyOf(draft)));
}

function keys(): string[] {
  return (ifPossible(() => Object.keys(localStorage)) ?? []).filter((key) =>
    key.startsWith(prefix()),
  );
}

export function dropAllDrafts(): void {
  for (const key of keys()) localStorage.removeItem(key);
}

/** Lists the user's drafts from other visits, first those of this tab before it was reloaded. */
export function otherDrafts(): KeptDraft[] {
  const rank = (draft: KeptDraft): number => Number(draft.visit === visitBeforeReload);
  return keys()
    .flatMap((key) => (JSON.parse(localStorage.getItem(key) ?? "null") as KeptDraft | null) ?? [])
    .filter((draft) => draft.visit !== visit)
    .sort((one, other) => rank(other) - rank(one));
}

export function fileOf({ path: name, text, lineEnd }: Draft): File {
  return new File([text.replaceAll("\n", lineEnd)], name.slice(name.lastIndexOf("/") + 1));
}
