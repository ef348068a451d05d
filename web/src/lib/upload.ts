/** Sends an archive. Only XMLHttpRequest tells how far an upload has come. */
import { apiUrl, csrfToken, type Query, Refusal, refusalOf, underKey, unreachable } from "./api";
import { reconnect } from "./connection";

const TRIES = 4;

export interface Upload {
  route: string;
  query: Query;
  archive: Blob;
  /** Takes a share from 0 to 1. */
  onProgress: (share: number) => void;
}

function sendOnce({ route, query, archive, onProgress }: Upload, key: string): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", apiUrl(route, query));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("X-CSRF-Token", csrfToken.value);
    request.setRequestHeader("Idempotency-Key", key);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(unreachable());
    request.onload = () => {
      const headers = { "Content-Type": request.getResponseHeader("Content-Type") ?? "" };
      resolve(new Response(request.responseText, { status: request.status, headers }));
    };
    request.send(archive);
  });
}

/** Tries again after a lost connection. The key keeps that from making a second job. */
async function sendPatiently<T>(what: Upload, key: string): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      const response = await sendOnce(what, key);
      if (!response.ok) throw await refusalOf(response);
      return (await response.json()) as T;
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 0 || tries === TRIES) throw error;
      await reconnect();
    }
  }
}

export function upload<T>(what: Upload): Promise<T> {
  const act = { url: apiUrl(what.route, what.query), body: what.archive };
  return underKey(act, (key) => sendPatiently(what, key));
}
