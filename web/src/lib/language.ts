/** Chinese and English. The server picks the first language, and sets it on <html>. */
import { withLocalTimes } from "./instants";
import { Store } from "./store";

const YEAR_S = 365 * 24 * 3600;

export const language = new Store(document.documentElement.lang);

export function switchLanguage(): void {
  const next = say("zh-CN", "en");
  document.cookie = `npupool_language=${next}; Path=/; Max-Age=${YEAR_S}; SameSite=Lax`;
  document.documentElement.lang = next;
  language.set(next);
}

/** Call it while drawing, so that the text follows the switch. */
export function say<T = string>(english: T, chinese: T): T {
  return language.value === "en" ? english : chinese;
}

/** One of the pool's messages, with its instants in local time. */
export function sayMessage(english: string, chinese: string): string {
  return withLocalTimes(say(english, chinese), language.value);
}

/** Reads the member KEY or KEY_zh of one of the API's objects. */
export function said<Key extends string>(
  object: Partial<Record<NoInfer<Key> | `${NoInfer<Key>}_zh`, string | null>>,
  key: Key,
): string {
  const english = object[key] ?? "";
  const chinese: string = object[`${key}_zh`] ?? english;
  return key === "message" ? sayMessage(english, chinese) : say<string>(english, chinese);
}
