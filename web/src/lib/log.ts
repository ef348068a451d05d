/** A log, cut into blocks that the browser can lay out one at a time. */
export type Log = readonly string[];

/** Up to 100 lines. A long line counts once for every 500 characters. */
const BLOCK = /(?:[^\n]{1,500}\n?|\n){1,100}/gu;

export function appendToLog(log: Log, text: string): Log {
  const rest = (log.at(-1) ?? "") + text;
  return [...log.slice(0, -1), ...(rest.match(BLOCK) ?? [])];
}
