/** Makes one archive of what a learner dropped or chose. The rules are those of npuctl. */
import { packTar } from "modern-tar";

import { Refusal } from "./api";

const LIMIT_MIB = 128;
const FILE_LIMIT = 20000;
/** Stale copies of a project hide in these, and they are most of its size. */
const LEFT_OUT = new Set([".git", ".ipynb_checkpoints", "__MACOSX", "build_out"]);

export interface ProjectFile {
  path: string;
  content: Blob;
}

function checkLimits(files: ProjectFile[]): void {
  if (files.length === 0) throw new Refusal("That folder has no files.", "该文件夹中没有文件。");
  if (files.length > FILE_LIMIT) {
    throw new Refusal(
      `That is over the limit of ${FILE_LIMIT} files. Choose the project's own folder.`,
      `超过了 ${FILE_LIMIT} 个文件的上限。请选择算子工程本身所在的文件夹。`,
    );
  }
  if (files.reduce((bytes, { content }) => bytes + content.size, 0) > LIMIT_MIB << 20) {
    throw new Refusal(
      `That is over the upload limit of ${LIMIT_MIB} MiB. Leave out data and build products.`,
      `超过了 ${LIMIT_MIB} MiB 的上传上限。请去掉数据文件和编译产物。`,
    );
  }
}

/** A folder named build may hold the learner's own scripts, unless CMake made it. */
function withoutProducts(files: ProjectFile[]): ProjectFile[] {
  const built = files.flatMap(({ path }) => /^(.*\/build\/)CMakeCache\.txt$/.exec(path)?.[1] ?? []);
  return files.filter(
    ({ path }) =>
      !path.split("/").some((name) => LEFT_OUT.has(name)) &&
      !built.some((folder) => path.startsWith(folder)),
  );
}

export async function pack(name: string, files: ProjectFile[]): Promise<File> {
  // A browser does not tell which files are executable.
  const entries = files.map(({ path, content }) => ({
    header: { name: path, size: content.size, mode: path.endsWith(".sh") ? 0o755 : 0o644 },
    body: content,
  }));
  const tar = new Blob([await packTar(entries)]);
  const compressed = tar.stream().pipeThrough(new CompressionStream("gzip"));
  return new File([await new Response(compressed).blob()], name);
}

/** One file by itself is taken to be an archive, and goes as it is. */
export async function archiveOf(chosen: ProjectFile[]): Promise<File> {
  const files = withoutProducts(chosen);
  checkLimits(files);
  const [first] = files;
  if (first && files.length === 1 && !first.path.includes("/"))
    return new File([first.content], first.path);
  const tops = new Set(files.map(({ path }) => path.split("/")[0]));
  return pack([...tops].join(", "), files);
}

export function chosenFiles(list: FileList): ProjectFile[] {
  return [...list].map((file) => ({ path: file.webkitRelativePath || file.name, content: file }));
}

async function collect(entry: FileSystemEntry, files: ProjectFile[]): Promise<void> {
  if (LEFT_OUT.has(entry.name) || files.length > FILE_LIMIT) return;
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    files.push({ path: entry.fullPath.slice(1), content });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const child of batch) await collect(child, files);
  }
}

/** Call it during the drop event: afterwards the browser empties the transfer. */
export async function droppedFiles(transfer: DataTransfer): Promise<ProjectFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenFiles(transfer.files);
  const files: ProjectFile[] = [];
  for (const entry of entries) await collect(entry, files);
  return files;
}
