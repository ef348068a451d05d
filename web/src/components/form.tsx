/** Forms and buttons that wait for the pool, and show its refusal. */
import type { ComponentChildren, InputHTMLAttributes, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { Refusal } from "../lib/api";
import { isRepeatedClick } from "../lib/double-click";
import { useAction } from "../lib/hooks";
import { say } from "../lib/language";
import { Failure } from "./status";

/** A form's texts by their fields' names. A field that was left empty is absent. */
export type Fields = Partial<Record<string, string>>;

interface FormProps {
  button: string;
  onSubmit: (fields: Fields, form: HTMLFormElement) => Promise<unknown>;
  /** Sets the fields and the button in one row. */
  inline?: boolean;
  children?: ComponentChildren;
}

export function fieldsOf(form: HTMLFormElement): Fields {
  const fields: Fields = {};
  for (const [name, value] of new FormData(form))
    if (typeof value === "string" && value !== "") fields[name] = value;
  return fields;
}

/** The pool calls a field by its name in the API: in quotes, or as a sentence's subject. */
const FIELD_NAME = /(?<=["“])\w+(?=["”])|^\w+(?= must | 必须)/;

/** Calls the field that a refusal is about by its label, and takes the keyboard there. */
function pointAtField(error: unknown, form: HTMLFormElement): unknown {
  if (!(error instanceof Refusal) || error.status !== 400) return error;
  const name = FIELD_NAME.exec(error.message)?.[0];
  const field = name && form.elements.namedItem(name);
  if (!(field instanceof HTMLElement)) return error;
  field.focus();
  const label = field.closest("label")?.querySelector("span")?.textContent;
  const relabel = (text: string): string => text.replace(FIELD_NAME, () => label ?? name!);
  return new Refusal(relabel(error.message), relabel(error.chinese), error.status);
}

export function Form({ button, onSubmit, inline, children }: FormProps): JSX.Element {
  const action = useAction((form: HTMLFormElement) =>
    onSubmit(fieldsOf(form), form).catch((error: unknown) => {
      throw pointAtField(error, form);
    }),
  );
  // A refusal of the old files must not seem to be about the new ones.
  const onChange = ({ target }: Event): void => {
    if (target instanceof HTMLInputElement && target.type === "file") action.forgetError();
  };
  return (
    <form
      onChange={onChange}
      onDrop={action.forgetError}
      class={inline ? "form inline" : "form"}
      onSubmit={(event) => {
        event.preventDefault();
        action.run(event.currentTarget);
      }}
    >
      {children}
      <Failure error={action.error} />
      <button class="primary" aria-busy={action.isBusy}>
        {button}
      </button>
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: ComponentChildren;
}

/** Labels a <select> or a <textarea>. */
export function Field({
  label,
  hint,
  children,
}: Labelled & { children: ComponentChildren }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

export function Input({ label, hint, ...input }: Labelled & InputHTMLAttributes): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      <input {...input} />
    </Field>
  );
}

type CheckboxProps = { label: string } & Pick<
  InputHTMLAttributes<HTMLInputElement>,
  "name" | "value" | "checked" | "defaultChecked" | "disabled" | "onChange"
>;

export function Checkbox({ label, ...input }: CheckboxProps): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" {...input} /> {label}
    </label>
  );
}

interface ActionButtonProps {
  onClick: () => Promise<unknown>;
  /** A question that must be answered with yes first. To show a preview, call `confirmed`. */
  confirm?: string;
  look?: "primary" | "danger" | "quiet";
  children: ComponentChildren;
}

export function ActionButton({ onClick, confirm, look, children }: ActionButtonProps): JSX.Element {
  const action = useAction(onClick);
  const click = (): void => {
    if (isRepeatedClick()) return;
    if (!confirm || window.confirm(confirm)) action.run();
  };
  return (
    <>
      <button type="button" class={look} aria-busy={action.isBusy} onClick={click}>
        {children}
      </button>
      <Failure error={action.error} />
    </>
  );
}

/** Text to take elsewhere, such as a token or a link. */
export function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = (): void => {
    input.current?.select();
    // navigator.clipboard is missing on plain HTTP, which pools inside a campus often use.
    if (document.execCommand("copy")) setCopied(text);
  };
  return (
    <div class="copyable">
      <input ref={input} readOnly value={text} aria-label={label} />
      <button type="button" onClick={copy}>
        {copied === text ? say("Copied", "已复制") : say("Copy", "复制")}
      </button>
    </div>
  );
}
