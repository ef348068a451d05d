import { say } from "../../lib/language";

const WORK: Record<string, [string, string]> = {
  S: ["scalar", "标量"],
  V: ["vector", "矢量"],
  M: ["matrix", "矩阵"],
  MTE1: ["load to L0", "搬入 L0"],
  MTE2: ["copy in", "搬入"],
  MTE3: ["copy out", "搬出"],
  FIX: ["results out", "结果搬出"],
};

export function pipeWork(pipe: string): string {
  const work = WORK[pipe];
  return work ? say(...work) : "";
}

export function pipeColor(pipe: string): string {
  return Object.hasOwn(WORK, pipe) ? `var(--pipe-${pipe})` : "var(--muted)";
}
