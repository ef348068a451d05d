/** Every page and the links to the main ones. server/routes.c serves the app at these addresses. */
import { lazy } from "./components/lazy";
import { say } from "./lib/language";
import type { Route } from "./lib/router";
import { isStaff } from "./lib/session";
import { AccountPage } from "./pages/account/page";
import { STAFF_ROUTES } from "./pages/admin/routes";
import { ExamPage, ExamsPage } from "./pages/exams";
import { JobPage } from "./pages/job/page";
import { JobsPage } from "./pages/jobs";
import { ProblemsPage } from "./pages/problem/list";
import { PROBLEM_ROUTES } from "./pages/problem/page";
import { SubmitPage } from "./pages/submit";
import { WorkspacesPage } from "./pages/workspace/list";

export const ROUTES: Route[] = [
  { path: "/", page: ProblemsPage },
  { path: "/sign-in", page: ProblemsPage },
  { path: "/problems", page: ProblemsPage },
  ...PROBLEM_ROUTES,
  { path: "/submit", page: SubmitPage },
  { path: "/workspaces", page: WorkspacesPage },
  {
    path: "/workspaces/{id}",
    page: lazy(async () => (await import("./pages/workspace/page")).WorkspacePage),
  },
  { path: "/jobs", page: JobsPage },
  { path: "/jobs/{id}", page: JobPage },
  { path: "/exams", page: ExamsPage },
  { path: "/exams/{id}", page: ExamPage },
  { path: "/account", page: AccountPage },
  ...STAFF_ROUTES,
];

export function mainLinks(): [string, string][] {
  const links: [string, string][] = [
    ["/problems", say("Problems", "题目")],
    ["/workspaces", say("Workspaces", "工作区")],
    ["/jobs", say("Jobs", "作业")],
    ["/exams", say("Exams", "考试")],
  ];
  if (isStaff()) links.push(["/admin", say("Manage", "管理")]);
  return links;
}
