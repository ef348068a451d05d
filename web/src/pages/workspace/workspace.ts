/** A workspace, as the API describes it. */
import type { Finding } from "../../lib/job";

/** Holds what jobs left outside the project, such as installed operators. */
export const STATE_FOLDER = ".npupool";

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

/** A graded job names files from its project's top, which may lie deeper in the workspace. */
export function pathOf({ file }: Finding, entries: Entry[]): string | undefined {
  const paths = entries.map((entry) => entry.path);
  if (file && paths.includes(file)) return file;
  return paths.find((path) => path.endsWith(`/${file}`) && !path.includes("build_out/"));
}
