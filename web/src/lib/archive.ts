/** Makes a tar.gz in the page. */
import { packTar } from "modern-tar";

export interface FileContent {
  path: string;
  bytes: ArrayBuffer | string;
}

export async function pack(files: FileContent[]): Promise<Blob> {
  const entries = files.map(({ path, bytes }) => {
    const body = new Blob([bytes]);
    // A browser does not tell which files are executable.
    const mode = path.endsWith(".sh") ? 0o755 : 0o644;
    return { header: { name: path, size: body.size, mode }, body };
  });
  const tar = new Blob([await packTar(entries)]);
  return new Response(tar.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}
