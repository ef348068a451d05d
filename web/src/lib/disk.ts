/** Files that the user dropped or chose, and that may change on the disk afterwards. */
import { Refusal } from "./api";

export interface DiskFile {
  path: string;
  file: File;
}

export interface Source {
  /** A walk skips the names in `leftOut`, and stops soon after `limit` files. */
  list: (leftOut: Set<string>, limit: number) => Promise<DiskFile[]>;
  /** A browser lists a dropped folder whenever it is asked, but a chosen one only once. */
  seesNewFiles: boolean;
}

export function changedOnDisk(name: string): Refusal {
  return new Refusal(
    `${name} has changed since you chose it, or cannot be read. Nothing was sent. Choose it again.`,
    `${name} 在你选择之后有改动，或无法读取。尚未发送任何内容，请重新选择。`,
  );
}

/** Of a file that has changed, Firefox gives the new content, and Chromium none. */
export function readChosen(file: File, name = file.name): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch(() => Promise.reject(changedOnDisk(name)));
}

export function chosenSource(chosen: FileList): Source {
  const files = [...chosen].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return { list: () => Promise.resolve(files), seesNewFiles: false };
}

async function* walk(entry: FileSystemEntry, leftOut: Set<string>): AsyncGenerator<DiskFile> {
  if (leftOut.has(entry.name)) return;
  const path = entry.fullPath.slice(1);
  const ask = <T>(call: (give: (value: T) => void, fail: () => void) => void): Promise<T> =>
    new Promise((resolve, reject) => call(resolve, () => reject(changedOnDisk(path))));
  if (entry.isFile) {
    const file = await ask<File>((give, fail) => (entry as FileSystemFileEntry).file(give, fail));
    yield { path, file };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await ask<FileSystemEntry[]>((give, fail) => reader.readEntries(give, fail));
    if (batch.length === 0) return;
    for (const child of batch) yield* walk(child, leftOut);
  }
}

/** Call it during the drop event: afterwards the browser empties the transfer. */
export function droppedSource(transfer: DataTransfer): Source {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenSource(transfer.files);
  const list: Source["list"] = async (leftOut, limit) => {
    const files: DiskFile[] = [];
    for (const entry of entries) {
      for await (const file of walk(entry, leftOut)) if (files.push(file) > limit) return files;
    }
    return files;
  };
  return { list, seesNewFiles: true };
}
