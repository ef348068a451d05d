/** Moves between pages without loading the app again. Links are plain <a href>. */
import type { JSX } from "preact";

import { Store } from "./store";

export interface Route {
  /** One segment may be "{id}". */
  path: string;
  page: (props: { id: string }) => JSX.Element;
}

export const address = new Store(new URL(location.href));

export function navigate(target: string, { replace = false } = {}): void {
  if (replace) history.replaceState(null, "", target);
  else history.pushState(null, "", target);
  address.set(new URL(location.href));
}

/** An address that was cut within a character is taken as it is, and names nothing. */
function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

export function findRoute(routes: Route[], pathname: string): (Route & { id: string }) | undefined {
  for (const route of routes) {
    const match = new RegExp(`^${route.path.replace("{id}", "([^/]+)")}/?$`).exec(pathname);
    if (match) return { ...route, id: decode(match[1] ?? "") };
  }
  return undefined;
}

/** Takes over the clicks on links to the routes, and the browser's Back and Forward. */
export function followLinks(routes: Route[]): void {
  addEventListener("popstate", () => address.set(new URL(location.href)));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
    const wantsAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey || link.target;
    if (wantsAnotherTab || link.hash || link.origin !== location.origin) return;
    if (!findRoute(routes, link.pathname)) return;
    event.preventDefault();
    navigate(link.href);
  });
}
