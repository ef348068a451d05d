/** Fields that several of the staff's forms have, and their values as the API takes them. */
import type { JSX } from "preact";
import { useId } from "preact/hooks";

import { Field, Input } from "../../components/form";
import type { Page } from "../../lib/api";
import type { GroupSummary } from "../../lib/api-types";
import { namesOf, term } from "../../lib/glossary";
import { useGet } from "../../lib/hooks";
import { say } from "../../lib/language";

export function numberOf(field: string | undefined): number | null {
  return field === undefined ? null : Number(field);
}

/** A time field is in the browser's own zone. */
export function timeOf(field: string | undefined): string | null {
  return field === undefined ? null : new Date(field).toISOString();
}

interface OptionalProps {
  label: string;
  name: string;
  value?: string | null;
  hint?: string;
}

export function TimeInput({ value, ...field }: OptionalProps): JSX.Element {
  const time = value ? new Date(value) : undefined;
  const local = time && new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  const shown = local?.toISOString().slice(0, 19).replace(/:00$/, "");
  return <Input {...field} type="datetime-local" defaultValue={shown} />;
}

/** Suggests the groups that exist, and takes a new name too. */
export function GroupInput({ value, ...field }: Partial<OptionalProps>): JSX.Element {
  const groups = useGet<Page<GroupSummary>>("/admin/groups").value?.items ?? [];
  const list = useId();
  return (
    <>
      <Input
        label={say("Group", "分组")}
        name="group"
        list={list}
        autocomplete="off"
        defaultValue={value ?? ""}
        {...field}
      />
      <datalist id={list}>
        {groups.map(({ name }) => (
          <option value={name} />
        ))}
      </datalist>
    </>
  );
}

export function RoleChoice({ role }: { role?: string }): JSX.Element {
  return (
    <Field label={say("Role", "角色")}>
      <select name="role">
        {namesOf("Role").map((each) => (
          <option value={each} selected={each === role}>
            {term("Role", each)}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function SearchBox({ onSearch }: { onSearch: (text: string) => void }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={say("Search", "搜索")}
      placeholder={say("Search", "搜索")}
      onInput={(event) => onSearch(event.currentTarget.value.trim())}
    />
  );
}
