import { lazy } from "../../components/lazy";
import type { Route } from "../../lib/router";
import type * as Pages from "./pages";

function route(suffix: string, name: keyof typeof Pages): Route {
  return { path: `/admin${suffix}`, page: lazy(async () => (await import("./pages"))[name]) };
}

export const STAFF_ROUTES = [
  route("", "PoolPage"),
  route("/exams", "ExamsPage"),
  route("/exams/{id}", "GradebookPage"),
  route("/exams/{id}/terms", "TermsPage"),
  route("/exams/{id}/regrades", "RegradesPage"),
  route("/problems", "ProblemsPage"),
  route("/problems/{id}", "ProblemPage"),
  route("/problems/{id}/pair", "PairPage"),
  route("/problems/drafts/{id}", "DraftPage"),
  route("/users", "UsersPage"),
  route("/users/{id}", "UserPage"),
  route("/roster", "RosterPage"),
  route("/groups", "GroupsPage"),
  route("/groups/{id}", "GroupPage"),
  route("/grants", "GrantsPage"),
  route("/audit", "AuditPage"),
];
