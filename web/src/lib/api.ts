/** The client of the public API. Paths are under /api/v1. */
import type { Refusal as RefusalDocument } from "./api-types";
import { isGatewayFailure, reconnect } from "./connection";
import { type Act, keyOf, noteChange, settle } from "./idempotency";
import { sayMessage } from "./language";
import { Store } from "./store";

export type Query = Record<string, string | number | boolean | null | undefined>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface RequestOptions {
  query?: Query;
  /** Text and blobs are sent as they are, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Why something was not done, in both languages. Its status is 0 if the pool gave no answer. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly chinese: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

export const csrfToken = new Store("");
export const hasSessionEnded = new Store(false);

export function explain(error: unknown): string {
  return error instanceof Refusal ? sayMessage(error.message, error.chinese) : String(error);
}

/** Builds a path whose parts stay parts: path`/jobs/${id}`. */
export function path(pieces: TemplateStringsArray, ...parts: (string | number)[]): string {
  return String.raw(pieces, ...parts.map(encodeURIComponent));
}

export function apiUrl(route: string, query: Query = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value != null && value !== "" && value !== false)
      parameters.set(name, value === true ? "1" : String(value));
  }
  const search = parameters.toString();
  return `/api/v1${route}${search && "?"}${search}`;
}

export function unreachable(): Refusal {
  void reconnect();
  return new Refusal(
    "The pool could not be reached. Try again when the connection is back.",
    "无法连接到资源池。请在连接恢复后重试。",
  );
}

/** Reads a problem document. A proxy's own error page is none. */
export async function refusalOf(response: Response): Promise<Refusal> {
  const { status } = response;
  if (status === 401) hasSessionEnded.set(true);
  if (isGatewayFailure(status)) return unreachable();
  if (response.headers.get("Content-Type") !== "application/problem+json")
    return new Refusal(`The server answered ${status}.`, `服务器返回了 ${status}。`, status);
  const problem = (await response.json()) as RefusalDocument;
  return new Refusal(problem.detail, problem.detail_zh, status);
}

function breakOff({ signal }: RequestOptions): never {
  signal?.throwIfAborted();
  throw unreachable();
}

function isRaw(body: unknown): body is Act["body"] {
  return body === undefined || typeof body === "string" || body instanceof Blob;
}

function encode(body: unknown): Act["body"] {
  return isRaw(body) ? body : JSON.stringify(body);
}

async function sendOnce(method: string, route: string, options: RequestOptions): Promise<Response> {
  const { body, signal } = options;
  if (method !== "GET" && method !== "POST") noteChange();
  const response = await fetch(apiUrl(route, options.query), {
    method,
    signal,
    body: encode(body),
    headers: {
      "X-CSRF-Token": csrfToken.value,
      ...(isRaw(body) ? {} : { "Content-Type": "application/json" }),
      ...options.headers,
    },
  }).catch(() => breakOff(options));
  if (!response.ok) throw await refusalOf(response);
  return response;
}

/** Such a refusal of a retry does not tell whether the first try was done. */
function leavesDoubt(status: number): boolean {
  return [0, 401, 403, 408, 429].includes(status) || status >= 500;
}

/** Sends an act under its key, which it keeps for a retry until the pool has said what it did. */
export async function underKey<T>(act: Act, attempt: (key: string) => Promise<T>): Promise<T> {
  const key = keyOf(act);
  try {
    const answer = await attempt(key);
    settle(key);
    return answer;
  } catch (error) {
    if (error instanceof Refusal && !leavesDoubt(error.status)) settle(key);
    throw error;
  }
}

/** Repeats what is safe to repeat for as long as the pool is out of reach. */
export async function untilAnswered<T>(attempt: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 0) throw error;
      await reconnect();
    }
  }
}

/** Throws a Refusal unless the answer is a success. A GET outlasts a lost connection. */
export function send(
  method: "GET" | "PUT" | "DELETE",
  route: string,
  options: RequestOptions = {},
): Promise<Response> {
  const attempt = (): Promise<Response> => sendOnce(method, route, options);
  return method === "GET" ? untilAnswered(attempt) : attempt();
}

function exchange<T>(method: string, route: string, options: RequestOptions): Promise<T> {
  const attempt = async (): Promise<T> => {
    const response = await sendOnce(method, route, options);
    const text = await response.text().catch(() => breakOff(options));
    return (text ? JSON.parse(text) : undefined) as T;
  };
  return method === "GET" ? untilAnswered(attempt) : attempt();
}

export const api = {
  get: <T>(route: string, query?: Query, signal?: AbortSignal) =>
    exchange<T>("GET", route, { query, signal }),
  post: <T>(route: string, body?: unknown, query?: Query) =>
    underKey({ url: apiUrl(route, query), body: encode(body) }, (key) =>
      exchange<T>("POST", route, { body, query, headers: { "Idempotency-Key": key } }),
    ),
  put: <T>(route: string, body?: unknown, query?: Query) =>
    exchange<T>("PUT", route, { body, query }),
  patch: <T>(route: string, body: unknown) => exchange<T>("PATCH", route, { body }),
  delete: (route: string, query?: Query) => exchange<unknown>("DELETE", route, { query }),
};
