/** What a problem's next version will change, as the pool foresees it. */
import type { JSX } from "preact";

import { Notice } from "../../components/status";
import type { Message, ProblemChanges } from "../../lib/api-types";
import { said, say } from "../../lib/language";

function Sentences({ items }: { items: Message[] }): JSX.Element {
  return (
    <ul>
      {items.map((item) => (
        <li>{said(item, "message")}</li>
      ))}
    </ul>
  );
}

export function ChangesView({ changes }: { changes: ProblemChanges }): JSX.Element {
  const { id, replaces } = changes;
  if (replaces === 0) return <p>{say(`${id} is a new problem.`, `${id} 是一道新题目。`)}</p>;
  if (!changes.changed)
    return <p>{say("Nothing differs from the version in use.", "与正在使用的版本相同。")}</p>;
  return (
    <>
      <p>
        {say(
          `${id} is in use. This replaces its version ${replaces}:`,
          `${id} 正在使用中，此操作将替换其第 ${replaces} 版：`,
        )}
      </p>
      <Sentences items={changes.differences} />
      <Notice tone={changes.grading_changes ? "warning" : "info"}>
        {changes.effects.map((effect) => (
          <div>{said(effect, "message")}</div>
        ))}
      </Notice>
    </>
  );
}
