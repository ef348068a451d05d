/** A folder or an archive that is read again when it is sent. The rules are those of npuctl. */
import { Refusal } from "./api";
import { UPLOAD_RULES } from "./api-types";
import { pack } from "./archive";
import { changedOnDisk, type DiskFile, readChosen, type Source } from "./disk";

const { limit_mib: LIMIT_MIB, file_limit: FILE_LIMIT, left_out: RULES } = UPLOAD_RULES;
const LEFT_OUT = new Set(RULES.flatMap(({ name, witness }) => (witness ? [] : name)));

export interface ProjectFile {
  path: string;
  bytes: ArrayBuffer;
}

function checkLimits(files: DiskFile[]): void {
  if (files.length === 0) throw new Refusal("That folder has no files.", "该文件夹中没有文件。");
  if (files.length > FILE_LIMIT) {
    throw new Refusal(
      `That is over the limit of ${FILE_LIMIT} files. Choose the project's own folder.`,
      `超过了 ${FILE_LIMIT} 个文件的上限。请选择算子工程本身所在的文件夹。`,
    );
  }
  if (files.reduce((bytes, { file }) => bytes + file.size, 0) > LIMIT_MIB << 20) {
    throw new Refusal(
      `That is over the upload limit of ${LIMIT_MIB} MiB. Leave out data and build products.`,
      `超过了 ${LIMIT_MIB} MiB 的上传上限。请去掉数据文件和编译产物。`,
    );
  }
}

/** Some folders are left out only where a file in them shows that a tool made them. */
function withoutProducts(files: DiskFile[]): DiskFile[] {
  const built = RULES.flatMap(({ name, witness }) =>
    files
      .filter(({ path }) => witness && path.endsWith(`/${name}/${witness}`))
      .map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1)),
  );
  return files.filter(
    ({ path }) =>
      !path.split("/").some((name) => LEFT_OUT.has(name)) &&
      !built.some((folder) => path.startsWith(folder)),
  );
}

function topOf(path: string): string {
  return path.replace(/\/.*/s, "");
}

async function read(source: Source): Promise<ProjectFile[]> {
  const listed = withoutProducts(await source.list(LEFT_OUT, FILE_LIMIT));
  checkLimits(listed);
  const files: ProjectFile[] = [];
  for (const { path, file } of listed)
    files.push({ path, bytes: await readChosen(file, topOf(path)) });
  return files;
}

function isSameFile(one: ProjectFile, other: ProjectFile | undefined): boolean {
  if (one.path !== other?.path || one.bytes.byteLength !== other.bytes.byteLength) return false;
  const others = new Uint8Array(other.bytes);
  return new Uint8Array(one.bytes).every((byte, index) => byte === others[index]);
}

export class Project {
  private packed?: Blob;

  private constructor(
    private readonly source: Source,
    private lastRead: ProjectFile[],
  ) {}

  static async from(source: Source): Promise<Project> {
    return new Project(source, await read(source));
  }

  get name(): string {
    return [...new Set(this.lastRead.map(({ path }) => topOf(path)))].join(", ");
  }

  get size(): number {
    return this.lastRead.reduce((size, { bytes }) => size + bytes.byteLength, 0);
  }

  /** One file by itself is taken to be an archive. */
  get isArchive(): boolean {
    return this.lastRead.length === 1 && !this.lastRead[0]!.path.includes("/");
  }

  get missesNewFiles(): boolean {
    return !this.source.seesNewFiles && !this.isArchive;
  }

  /** Gives what is on the disk now, or refuses. */
  async files(): Promise<ProjectFile[]> {
    const now = await read(this.source);
    const isUnchanged =
      now.length === this.lastRead.length &&
      now.every((file, index) => isSameFile(file, this.lastRead[index]));
    if (isUnchanged) return this.lastRead;
    // An edit often comes with a new file, and half of it must not be graded.
    if (this.missesNewFiles) throw changedOnDisk(this.name);
    this.lastRead = now;
    this.packed = undefined;
    return now;
  }

  /** Stays the same object while the files stay the same, so that a retry keeps its key. */
  async archive(): Promise<Blob> {
    const files = await this.files();
    this.packed ??= this.isArchive ? new Blob([files[0]!.bytes]) : await pack(files);
    return this.packed;
  }
}
