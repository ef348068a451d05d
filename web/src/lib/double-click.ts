/** Tells a double click's second click from a new act, however soon the first was answered. */

const DOUBLE_PRESS_MS = 500;

let last: { target: EventTarget | null; atMs: number } | undefined;
let isTouch = false;
let isRepeat = false;

/** A mouse counts its clicks in `detail`. A keyboard does not, nor does every touch screen. */
function onClick({ detail, target, timeStamp }: MouseEvent): void {
  const followsClosely = last?.target === target && timeStamp - last.atMs < DOUBLE_PRESS_MS;
  last = { target, atMs: timeStamp };
  isRepeat = detail === 0 || isTouch ? followsClosely : detail > 1;
  if (isRepeat) setTimeout(() => (isRepeat = false));
}

/** A held Enter key would press a button, or send a form, again and again. */
function onKeyDown(event: KeyboardEvent): void {
  const presses = event.target instanceof Element && event.target.matches("button, form input");
  if (event.repeat && event.key === "Enter" && presses) event.preventDefault();
}

const FIRST = { capture: true };
addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), FIRST);
addEventListener("click", onClick, FIRST);
addEventListener("keydown", onKeyDown, FIRST);
addEventListener("input", () => (last = undefined), FIRST);

/** Holds while that click, and the form that it sends, are handled. */
export function isRepeatedClick(): boolean {
  return isRepeat;
}
