import type { JSX } from "preact";

import type { Person } from "../lib/person";

/** For a table. The user name follows in small print, to tell namesakes apart. */
export function PersonName({ name, display_name }: Person): JSX.Element {
  if (!display_name || display_name === name) return <>{name}</>;
  return (
    <>
      {display_name} <small>{name}</small>
    </>
  );
}
