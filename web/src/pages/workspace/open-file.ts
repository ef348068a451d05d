/** A file in the editor. It saves itself, and stops to ask when it was changed elsewhere. */
import { path, Refusal, send, untilAnswered } from "../../lib/api";
import type { WorkspaceEntry } from "../../lib/api-types";
import { Store } from "../../lib/store";
import { decodeText } from "../../lib/text";
import { type Draft, dropDraft, keepDraft } from "./drafts";
import { tellOtherTabs } from "./elsewhere";
import { isNotFound } from "./workspace";

const SAVE_DELAY_MS = 600;
const PRECONDITION_FAILED = 412;

/** What the server has. A deleted file has no version, and a binary one no text. */
interface Stored {
  version?: string;
  text?: string;
  lineEnd?: string;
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
  private isClosed = false;
  private timer?: number;
  private lastRequest: Promise<unknown> = Promise.resolve();

  constructor(
    readonly workspace: string,
    readonly path: string,
  ) {}

  static from({ workspace, path: name, text, lineEnd, version }: Draft): OpenFile {
    const file = new OpenFile(workspace, name);
    file.text = text;
    file.lineEnd = lineEnd;
    file.stored = { version };
    return file;
  }

  /** The server's, as it was last seen. */
  get version(): string | undefined {
    return (this.conflict ?? this.stored).version;
  }

  get isSaved(): boolean {
    return this.text === this.stored.text && !this.conflict;
  }

  /** Such an edit will not be saved by waiting. */
  get isStuck(): boolean {
    return !this.isSaved && Boolean(this.conflict ?? this.failure);
  }

  get draft(): Draft {
    const { workspace, text = "", lineEnd } = this;
    return { workspace, path: this.path, text, lineEnd, version: this.stored.version };
  }

  /** Takes the server's text, or asks if there are edits that it would undo. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const theirs = await this.fetch();
      if (this.text === this.stored.text || this.text === theirs.text) this.take(theirs);
      else this.conflict = theirs.version === this.stored.version ? undefined : theirs;
    });
  }

  edit(text: string): void {
    if (text === this.text) return;
    this.text = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), SAVE_DELAY_MS);
    this.noteChange();
  }

  /** What goes wrong is left in `conflict` or `failure`. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    return this.inTurn(async () => {
      this.failure = await this.write().catch((error: unknown) => error);
    });
  }

  keepMine(): Promise<void> {
    this.stored = this.conflict ?? this.stored;
    this.conflict = undefined;
    return this.save();
  }

  dropMine(): Promise<void> {
    return this.inTurn(async () => this.take(await this.fetch()));
  }

  /** Gives up what is not saved. */
  close(): void {
    this.take({});
    this.noteChange();
    this.isClosed = true;
  }

  private get route(): string {
    return path`/workspaces/${this.workspace}/file`;
  }

  /** Requests follow one another, since each needs the version that the last one left. */
  private inTurn(request: () => Promise<void>): Promise<void> {
    const done = this.lastRequest.then(request).finally(() => this.noteChange());
    this.lastRequest = done.catch(() => undefined);
    return done;
  }

  private noteChange(): void {
    // A request may end after the file was closed, and its path may be another's by then.
    if (this.isClosed) return;
    if (this.isSaved) dropDraft(this.draft);
    else keepDraft(this.draft);
    fileChanges.set(fileChanges.value + 1);
  }

  private take(stored: Stored): void {
    this.stored = stored;
    this.text = stored.text;
    this.lineEnd = stored.lineEnd ?? "\n";
    this.conflict = this.failure = undefined;
    this.generation++;
  }

  private async fetch(): Promise<Stored> {
    try {
      const response = await send("GET", this.route, { query: { path: this.path } });
      const text = decodeText(await response.arrayBuffer());
      return {
        version: /\w{64}/.exec(response.headers.get("ETag") ?? "")?.[0],
        text: text?.replace(/\r\n?/g, "\n"),
        lineEnd: text?.includes("\r\n") ? "\r\n" : "\n",
      };
    } catch (error) {
      if (isNotFound(error)) return {};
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
      this.stored = { version: ((await response.json()) as WorkspaceEntry).version, text };
      tellOtherTabs(this.workspace);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== PRECONDITION_FAILED) throw error;
      // A save whose answer was lost meets its own text when it is repeated.
      const theirs = await this.fetch();
      if (theirs.text === text) this.stored = theirs;
      else this.conflict = theirs;
    }
  }
}
