/** People are shown by their own names, since a user name is often a bare student number. */

export interface Person {
  name: string;
  display_name?: string | null;
}

/** Whom a job or an entry of a list belongs to. */
export interface Owned {
  user: string;
  user_display_name?: string | null;
}

export function ownerOf({ user, user_display_name }: Owned): Person {
  return { name: user, display_name: user_display_name };
}

/** For a sentence. The user name follows, to tell namesakes apart: "李明 (2024001)". */
export function formatPerson({ name, display_name }: Person): string {
  return display_name && display_name !== name ? `${display_name} (${name})` : name;
}
