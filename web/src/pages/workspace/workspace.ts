/** A workspace, as the API describes it. */
import { Refusal } from "../../lib/api";
import type { Finding, WorkspaceEntry } from "../../lib/api-types";

/** Holds what jobs left outside the project, such as installed operators. */
export const STATE_FOLDER = ".npupool";

const EDITABLE_BYTES = 2 << 20;
const NOT_FOUND = 404;

export function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

export function isTooLarge(entry: WorkspaceEntry | undefined): boolean {
  return (entry?.bytes ?? 0) > EDITABLE_BYTES;
}

export function isNotFound(error: unknown): boolean {
  return error instanceof Refusal && error.status === NOT_FOUND;
}

/** Is undefined if the workspace has no such file, or no longer. */
export function pathOf({ path, file }: Finding, entries: WorkspaceEntry[]): string | undefined {
  return entries.find((entry) => entry.path === (path ?? file))?.path;
}
