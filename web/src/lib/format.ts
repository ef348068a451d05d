/** Numbers, sizes and times, as people read them. */
import { language, say } from "./language";

export const NOTHING = "–";

export function formatNumber(value: number | null | undefined, digits = 1): string {
  return value?.toLocaleString(language.value, { maximumFractionDigits: digits }) ?? NOTHING;
}

/** Rounds down, so that a fail never shows the pass mark. The slack keeps 0.29 from being 0.28. */
export function formatScore(score: number | null | undefined): string {
  return score == null ? NOTHING : formatNumber(Math.floor((score + 1e-9) * 100) / 100, 2);
}

export function formatPassMark(mark: number): string {
  return mark.toLocaleString(language.value, { maximumFractionDigits: 20 });
}

/** Rounds as npuctl does. toLocaleString would round the decimal that it prints, not the value. */
function hundredths(value: number): number {
  return Math.floor(value * 100 + 0.5);
}

export function formatPercent(share: number | null): string {
  return share === null ? NOTHING : `${hundredths(share)}%`;
}

export function formatTime(time: string | null | undefined): string {
  if (!time) return NOTHING;
  return new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
}

export function formatSeconds(seconds: number): string {
  const size = Math.abs(seconds);
  if (size >= 3600) return `${formatNumber(seconds / 3600, 2)} ${say("h", "小时")}`;
  if (size >= 60) return `${formatNumber(seconds / 60)} ${say("min", "分钟")}`;
  if (size >= 1 || size === 0) return `${formatNumber(seconds)} ${say("s", "秒")}`;
  return `${formatNumber(seconds * 1000, 0)} ${say("ms", "毫秒")}`;
}

export function formatMicroseconds(microseconds: number | null | undefined): string {
  if (microseconds == null) return NOTHING;
  const rounded = hundredths(microseconds) / 100;
  return `${rounded.toLocaleString(language.value, { minimumFractionDigits: 2 })} µs`;
}

export function formatBytes(bytes: number): string {
  if (bytes >= 1 << 20) return `${formatNumber(bytes / (1 << 20))} MiB`;
  return bytes >= 1 << 10 ? `${formatNumber(bytes / (1 << 10))} KiB` : `${bytes} B`;
}
