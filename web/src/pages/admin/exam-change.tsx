/** Changes of an exam's terms and extensions: what they say, and asking before one is made. */
import type { JSX } from "preact";

import { Notice } from "../../components/status";
import type { Backend, ChangePreview } from "../../lib/api-types";
import { formatTime } from "../../lib/format";
import { backendName } from "../../lib/glossary";
import { say } from "../../lib/language";
import { useProblemTitles } from "../../lib/problem";
import { agreed, EffectsTable } from "./exam-effects";

export type Terms = Partial<Record<string, string | number | string[] | null>>;

function labels(): Record<string, string> {
  return {
    title: say("Title in English", "英文名称"),
    title_zh: say("Title in Chinese", "中文名称"),
    problems: say("Problems", "题目"),
    opens_at: say("Opens", "开始时间"),
    closes_at: say("Closes", "截止时间"),
    group: say("Group", "分组"),
    pass_mark: say("Pass mark", "及格分"),
    attempt_limit: say("Attempts for each problem", "每题提交次数"),
    extra_attempts: say("Extra attempts", "额外提交次数"),
    backend: say("Backend that counts", "计分的后端"),
    soc: "SoC",
  };
}

export function Differences({
  before,
  after,
}: Pick<ChangePreview, "before" | "after">): JSX.Element {
  const titleOf = useProblemTitles();
  if (!after) return <p>{say("The exam is deleted.", "删除考试。")}</p>;
  if (!before) return <p>{say("The exam is brought back.", "恢复考试。")}</p>;
  const show = (key: string, { [key]: value }: Terms): string => {
    if (value == null) return say("none", "无");
    if (Array.isArray(value)) return value.map(titleOf).join(say(", ", "、"));
    if (key.endsWith("_at")) return formatTime(String(value));
    return key === "backend" ? backendName(value as Backend) : String(value);
  };
  return (
    <div>
      {Object.entries(labels())
        .filter(([key]) => JSON.stringify(before[key]) !== JSON.stringify(after[key]))
        .map(([key, label]) => (
          <p>
            {label}
            {say(": ", "：")}
            {show(key, before)} → <strong>{show(key, after)}</strong>
          </p>
        ))}
    </div>
  );
}

interface ChangeRequest {
  title: string;
  route: string;
  send: (route: string) => Promise<unknown>;
  /** Tells whether to ask even if nobody's results change. */
  matters?: (preview: ChangePreview) => boolean;
}

/** Makes a change, once the user has seen what it does. Resolves to whether it was made. */
export async function changeIfAgreed({
  title,
  route,
  send,
  matters,
}: ChangeRequest): Promise<boolean> {
  const preview = (await send(`${route}?dry_run=1`)) as ChangePreview;
  if (preview.learners.length > 0 || matters?.(preview)) {
    const shown = (
      <>
        <Differences {...preview} />
        {preview.state === "closed" && (
          <Notice tone="warning">
            {say("The exam will be closed.", "考试将处于已结束状态。")}
          </Notice>
        )}
        {preview.state === "upcoming" && (
          <Notice tone="warning">
            {say("The exam will not be open yet.", "考试将处于未开始状态。")}
          </Notice>
        )}
        <EffectsTable {...preview} />
      </>
    );
    if (!(await agreed(title, shown, [preview]))) return false;
  }
  await send(route);
  return true;
}
