/** A file in the editor. It saves itself, and stops to ask when it was changed elsewhere. */
import { hasSessionEnded, path, Refusal, send, untilAnswered } from "../../lib/api";
import { Store } from "../../lib/store";
import { decodeText } from "../../lib/text";
import type { Entry } from "./workspace";

const SAVE_DELAY_MS = 600;
const NOT_FOUND = 404;
const PRECONDITION_FAILED = 412;

/** What the server has. A deleted file has no version, and a binary one no text. */
interface Stored {
  version?: string;
  text?: string;
}

/** Changes with any open file's state. */
export const fileChanges = new Store(0);

export function condition(version: string | undefined): Record<string, string> {
  return version ? { "If-Match": `"${version}"` } : { "If-None-Match": "*" };
}

export class OpenFile {
  /** Undefined if the file is no text. Its lines end in "\n". */
  text?: string;
  /** Counts the times that the text was replaced from outside the editor. */
  generation = 0;
  conflict?: Stored;
  failure?: unknown;

  private stored: Stored = {};
  private lineEnd = "\n";
  private timer?: number;
  private saving = Promise.resolve();

  constructor(
    readonly workspace: string,
    readonly path: string,
  ) {}

  get version(): string | undefined {
    return this.stored.version;
  }

  get isSaved(): boolean {
    return this.text === this.stored.text && !this.conflict;
  }

  /** Takes the server's text, unless there are edits that it would undo. */
  async refresh(): Promise<void> {
    const known = this.stored;
    const stored = await this.fetch();
    if (this.isSaved && this.stored === known && stored.version !== known.version)
      this.take(stored);
  }

  edit(text: string): void {
    this.text = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), SAVE_DELAY_MS);
    this.announce();
  }

  /** Saves follow one another, since each needs the version that the last one made. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    this.saving = this.saving.then(async () => {
      try {
        await this.write();
        this.failure = undefined;
      } catch (error) {
        this.failure = error;
      }
      this.announce();
    });
    return this.saving;
  }

  keepMine(): Promise<void> {
    this.stored = this.conflict ?? this.stored;
    this.conflict = undefined;
    return this.save();
  }

  takeTheirs(): void {
    if (this.conflict) this.take(this.conflict);
  }

  private get route(): string {
    return path`/workspaces/${this.workspace}/file`;
  }

  private announce(): void {
    fileChanges.set(fileChanges.value + 1);
  }

  private take(stored: Stored): void {
    this.stored = stored;
    this.text = stored.text;
    this.conflict = this.failure = undefined;
    this.generation++;
    this.announce();
  }

  private async fetch(): Promise<Stored> {
    try {
      const response = await send("GET", this.route, { query: { path: this.path } });
      const text = decodeText(await response.arrayBuffer());
      this.lineEnd = text?.includes("\r\n") ? "\r\n" : "\n";
      return {
        version: /\w{64}/.exec(response.headers.get("ETag") ?? "")?.[0],
        text: text?.replace(/\r\n?/g, "\n"),
      };
    } catch (error) {
      if (error instanceof Refusal && error.status === NOT_FOUND) return {};
      throw error;
    }
  }

  private async write(): Promise<void> {
    const { text } = this;
    if (this.isSaved || this.conflict || text === undefined) return;
    const options = {
      query: { path: this.path },
      body: text.replaceAll("\n", this.lineEnd),
      headers: condition(this.stored.version),
    };
    try {
      const response = await untilAnswered(() => send("PUT", this.route, options));
      this.stored = { version: ((await response.json()) as Entry).version, text };
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== PRECONDITION_FAILED) throw error;
      // A save whose answer was lost meets its own text when it is repeated.
      const theirs = await this.fetch();
      if (theirs.text === text) this.stored = theirs;
      else this.conflict = theirs;
    }
  }
}

/** They outlive the page, so that a look at another page loses no edit and no undo history. */
const openFiles = new Set<OpenFile>();

export function filesOf(workspace: string): OpenFile[] {
  return [...openFiles].filter((file) => file.workspace === workspace);
}

export async function openFile(workspace: string, filePath: string): Promise<OpenFile> {
  const file =
    filesOf(workspace).find((each) => each.path === filePath) ?? new OpenFile(workspace, filePath);
  openFiles.add(file);
  await file.refresh();
  return file;
}

export function closeFiles(files: OpenFile[]): void {
  for (const file of files) openFiles.delete(file);
}

/** Throws unless the server then has every edit. */
export async function saveAll(workspace: string): Promise<void> {
  const files = filesOf(workspace);
  await Promise.all(files.map((file) => file.save()));
  const unsaved = files.find((file) => file.conflict ?? file.failure);
  if (unsaved) {
    throw new Refusal(
      `${unsaved.path} is not saved. Open it to see why.`,
      `${unsaved.path} 尚未保存。请打开该文件查看原因。`,
    );
  }
}

hasSessionEnded.subscribe(() => {
  if (!hasSessionEnded.value) for (const file of openFiles) void file.save();
});

addEventListener("beforeunload", (event) => {
  if ([...openFiles].some((file) => !file.isSaved)) event.preventDefault();
});
