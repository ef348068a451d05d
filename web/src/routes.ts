/** Every page and the links to the main ones. server/routes.c serves the app at these addresses. */
import { say } from "./lib/language";
import type { Route } from "./lib/router";
import { ProblemsPage } from "./pages/problems";

export const ROUTES: Route[] = [
  { path: "/", page: ProblemsPage },
  { path: "/sign-in", page: ProblemsPage },
  { path: "/problems", page: ProblemsPage },
];

export function mainLinks(): [string, string][] {
  const links: [string, string][] = [["/problems", say("Problems", "题目")]];
  return links;
}
