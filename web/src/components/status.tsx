/** Says how things stand: loading, refused, passed or failed. */
import type { ComponentChildren, JSX } from "preact";

import { explain } from "../lib/api";
import type { Resource } from "../lib/hooks";
import { say } from "../lib/language";

export type Tone = "good" | "bad" | "warning" | "info" | "neutral";

interface Toned {
  tone?: Tone;
  children: ComponentChildren;
}

export function Badge({ tone = "neutral", children }: Toned): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Notice({ tone = "info", children }: Toned): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      {children}
    </div>
  );
}

/** Shows nothing if there is no error. */
export function Failure({ error }: { error: unknown }): JSX.Element | null {
  return error ? <Notice tone="bad">{explain(error)}</Notice> : null;
}

export function Loading(): JSX.Element {
  return (
    <p class="loading muted" role="status">
      {say("Loading…", "加载中…")}
    </p>
  );
}

export interface LoadedProps<T> {
  resource: Resource<T>;
  children: (value: T) => ComponentChildren;
}

export function Loaded<T>({ resource, children }: LoadedProps<T>): JSX.Element {
  if (resource.error) return <Failure error={resource.error} />;
  return resource.value === undefined ? <Loading /> : <>{children(resource.value)}</>;
}

/** A bar that is filled to `share`, from 0 to 1. */
export function Bar({ share, color }: { share: number; color?: string }): JSX.Element {
  return (
    <span class="bar">
      <span style={{ width: `${100 * Math.min(share, 1)}%`, background: color }} />
    </span>
  );
}
