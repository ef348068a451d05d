import type { JSX } from "preact";

import { Refusal } from "../lib/api";
import { useLoad } from "../lib/hooks";
import type { Route } from "../lib/router";
import { Loaded } from "./status";

/** A page whose code is fetched when it is first opened. */
export function lazy(load: () => Promise<Route["page"]>): Route["page"] {
  const fetchPage = (): Promise<Route["page"]> =>
    load().catch(() => {
      throw new Refusal(
        "This page could not be fetched. Reload to try again.",
        "无法获取此页面。请刷新后重试。",
      );
    });
  return function LazyPage({ id }): JSX.Element {
    return <Loaded resource={useLoad(fetchPage, [])}>{(Page) => <Page id={id} />}</Loaded>;
  };
}
