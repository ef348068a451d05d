/** A question that shows what an act will change, before it happens. */
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { hasSessionEnded } from "../lib/api";
import { isRepeatedClick } from "../lib/double-click";
import { say } from "../lib/language";
import { address } from "../lib/router";
import { Store, useStore } from "../lib/store";

export interface Question {
  title: string;
  /** Sentences, or a table. */
  preview: ComponentChildren;
  /** Names the act, such as "Withdraw 3 certificates". */
  button: string;
  look?: "primary" | "danger";
}

type Asked = Question & { answer: (isYes: boolean) => void };

const asked = new Store<Asked | null>(null);

/** A question lapses with the page that asked it. */
for (const store of [address, hasSessionEnded]) store.subscribe(() => asked.value?.answer(false));

/** Resolves to whether the user agreed. */
export function confirmed(question: Question): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    const answer = (isYes: boolean): void => {
      asked.set(null);
      resolve(isYes);
    };
    asked.set({ ...question, answer });
  });
}

function Dialog({ title, preview, button, look = "danger", answer }: Asked): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current!;
    shown.showModal();
    // Closing gives the keyboard back to the control that asked.
    return () => shown.close();
  }, []);
  // The double click that asked must not also answer.
  const reply = (isYes: boolean) => () => isRepeatedClick() || answer(isYes);
  return (
    <dialog ref={dialog} class="card" aria-label={title} onCancel={() => answer(false)}>
      <h2>{title}</h2>
      <div class="stack preview">{preview}</div>
      <div class="row end">
        <button autofocus onClick={reply(false)}>
          {say("Go back", "返回")}
        </button>
        <button class={look} onClick={reply(true)}>
          {button}
        </button>
      </div>
    </dialog>
  );
}

/** The app draws this once. */
export function OpenQuestion(): JSX.Element | null {
  const question = useStore(asked);
  return question && <Dialog {...question} />;
}
