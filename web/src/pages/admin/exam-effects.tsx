/** What an act on an exam does to learners' results, and the question that shows it first. */
import type { ComponentChildren, JSX } from "preact";

import { confirmed } from "../../components/confirm";
import { Badge, Notice, type Tone } from "../../components/status";
import { Table } from "../../components/table";
import type {
  CertificateCounts,
  CertificateFate,
  ChangePreview,
  LearnerEffect,
} from "../../lib/api-types";
import { formatScore, NOTHING } from "../../lib/format";
import { say } from "../../lib/language";
import { UserLink } from "./frame";

const SHOWN_LEARNERS = 200;

type Effects = Pick<ChangePreview, "learners" | "certificates">;

function fateLook(fate: CertificateFate): [Tone, string] {
  if (fate === "withdrawn") return ["bad", say("Withdrawn", "失效")];
  return ["good", fate === "restored" ? say("Valid again", "恢复有效") : say("Issued", "新签发")];
}

function Side({ outcome, side }: { outcome: LearnerEffect; side: "old" | "new" }): JSX.Element {
  const passed = outcome[`${side}_passed`];
  const attempts = outcome[`${side}_attempts`];
  return (
    <>
      {formatScore(outcome[`${side}_score`])}{" "}
      <Badge tone={passed ? "good" : "neutral"}>
        {passed ? say("Passed", "已通过") : say("Not passed", "未通过")}
      </Badge>{" "}
      {outcome.old_attempts !== outcome.new_attempts && (
        <small>{say(`attempts used: ${attempts}`, `已用 ${attempts} 次`)}</small>
      )}
    </>
  );
}

function FateOf({ certificate }: LearnerEffect): JSX.Element {
  if (!certificate) return <>{NOTHING}</>;
  const [tone, words] = fateLook(certificate);
  return <Badge tone={tone}>{words}</Badge>;
}

function Totals({ withdrawn, restored, issued }: CertificateCounts): JSX.Element | null {
  const counts = [
    withdrawn > 0 && say(`Certificates withdrawn: ${withdrawn}.`, `${withdrawn} 张证书失效。`),
    restored > 0 && say(`Certificates valid again: ${restored}.`, `${restored} 张证书恢复有效。`),
    issued > 0 && say(`Certificates issued: ${issued}.`, `新签发 ${issued} 张证书。`),
  ].filter(Boolean);
  if (counts.length === 0) return null;
  return <Notice tone={withdrawn > 0 ? "warning" : "info"}>{counts.join(" ")}</Notice>;
}

export function EffectsTable({ learners, certificates }: Effects): JSX.Element {
  const more = learners.length - SHOWN_LEARNERS;
  return (
    <>
      {certificates && <Totals {...certificates} />}
      <Table
        rows={learners.slice(0, SHOWN_LEARNERS)}
        empty={say("Nobody's standing changes.", "没有学员的成绩发生变化。")}
        columns={[
          { heading: say("Learner", "学员"), cell: (row) => <UserLink {...row} /> },
          { heading: say("Before", "原结果"), cell: (row) => <Side outcome={row} side="old" /> },
          { heading: say("After", "新结果"), cell: (row) => <Side outcome={row} side="new" /> },
          { heading: say("Certificate", "证书"), cell: (row) => <FateOf {...row} /> },
        ]}
      />
      {more > 0 && <p class="muted">{say(`And ${more} more.`, `另有 ${more} 人。`)}</p>}
    </>
  );
}

/** The button names the gravest of the effects. */
export function agreed(
  title: string,
  preview: ComponentChildren,
  all: Effects[],
): Promise<boolean> {
  const count = all.reduce((sum, each) => sum + (each.certificates?.withdrawn ?? 0), 0);
  const withdraw = say(
    `Withdraw ${count} ${count === 1 ? "certificate" : "certificates"}`,
    `确认，并使 ${count} 张证书失效`,
  );
  return confirmed({
    title,
    preview,
    button: count > 0 ? withdraw : say("Go ahead", "确认"),
    look: count > 0 ? "danger" : "primary",
  });
}
