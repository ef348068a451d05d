/** The staff's pages, which are fetched together and only by those who open one. */
export { AuditPage } from "./audit";
export { DraftPage } from "./draft";
export { ExamsPage, TermsPage } from "./exams";
export { GradebookPage } from "./gradebook";
export { GrantsPage } from "./grants";
export { GroupPage, GroupsPage } from "./groups";
export { PoolPage } from "./pool";
export { ProblemPage } from "./problem";
export { ProblemsPage } from "./problems";
export { RegradesPage } from "./regrades";
export { RosterPage } from "./roster";
export { PairPage } from "./similarity";
export { UserPage } from "./user";
export { UsersPage } from "./users";
