/** Gives each act a key, so that the pool does it once even if it is sent again. */
import { address } from "./router";

export interface Act {
  url: string;
  body?: string | Blob;
}

/** The acts that the pool may or may not have done, because their answers were lost. */
let inDoubt: (Act & { key: string })[] = [];

/** Whoever comes back to a page and fills it in again means a new act. */
address.subscribe(() => (inDoubt = []));

/** An act without a body works on what the pool holds, so after a change it is another act. */
export function noteChange(): void {
  inDoubt = inDoubt.filter(({ body }) => body !== undefined);
}

/** Is the same for the same act until that is settled. */
export function keyOf(act: Act): string {
  const known = inDoubt.find(({ url, body }) => url === act.url && body === act.body);
  if (known) return known.key;
  noteChange();
  // crypto.randomUUID is missing on plain HTTP.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  inDoubt.push({ ...act, key });
  return key;
}

export function settle(key: string): void {
  inDoubt = inDoubt.filter((act) => act.key !== key);
}
