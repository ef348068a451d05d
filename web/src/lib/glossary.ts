import { type Backend, CHINESE } from "./api-types";
import { say } from "./language";

type Glossary = typeof CHINESE;

/** Words one of the API's names, given with its type: term("Verdict", job.verdict). */
export function term<Type extends keyof Glossary>(
  type: Type,
  name: keyof Glossary[Type] & string,
): string {
  const english = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
  // A page that stays open can meet a name that is newer than itself.
  const words: Partial<Record<string, string>> = CHINESE[type];
  return say(english, words[name] ?? name);
}

export function backendName(backend: Backend): string {
  return say(backend === "npu" ? "NPU card" : "CPU model", CHINESE.Backend[backend]);
}

/** All the names of a type, in the server's order. */
export function namesOf<Type extends keyof Glossary>(type: Type): (keyof Glossary[Type])[] {
  return Object.keys(CHINESE[type]) as (keyof Glossary[Type])[];
}
