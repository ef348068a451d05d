/** A workspace, as the API describes it. */
import { Refusal } from "../../lib/api";
import type { Finding } from "../../lib/job";

/** Holds what jobs left outside the project, such as installed operators. */
export const STATE_FOLDER = ".npupool";

const EDITABLE_BYTES = 2 << 20;
const NOT_FOUND = 404;

export interface WorkspaceSummary {
  id: string;
  name: string;
  problem: string | null;
  entry_count: number;
  bytes: number;
  last_job: string | null;
  busy_with: string | null;
  changed_at: string;
}

export interface Workspace extends WorkspaceSummary {
  entries: Entry[];
  byte_limit: number;
}

export interface Entry {
  path: string;
  kind: "file" | "program" | "link" | "folder";
  bytes: number;
  version: string;
}

export function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

export function isTooLarge(entry: Entry | undefined): boolean {
  return (entry?.bytes ?? 0) > EDITABLE_BYTES;
}

export function isNotFound(error: unknown): boolean {
  return error instanceof Refusal && error.status === NOT_FOUND;
}

/** Is undefined if the workspace has no such file, or no longer. */
export function pathOf({ path, file }: Finding, entries: Entry[]): string | undefined {
  return entries.find((entry) => entry.path === (path ?? file))?.path;
}
