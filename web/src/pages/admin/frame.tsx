/** What surrounds each of the staff's pages. */
import type { ComponentChildren, JSX } from "preact";

import { Page, Tabs } from "../../components/layout";
import { PersonName } from "../../components/person";
import { Notice } from "../../components/status";
import { path } from "../../lib/api";
import { say } from "../../lib/language";
import type { Person } from "../../lib/person";
import { isAdmin, isStaff } from "../../lib/session";

function links(): [string, string][] {
  const forAdmins: [string, string][] = [
    ["/admin/grants", say("Grants", "发放卡时")],
    ["/admin/audit", say("Audit log", "审计日志")],
  ];
  return [
    ["/admin", say("Pool", "资源池")],
    ["/admin/exams", say("Exams", "考试")],
    ["/admin/problems", say("Problems", "题目")],
    ["/admin/users", say("Users", "用户")],
    ["/admin/roster", say("Roster", "导入名单")],
    ["/admin/groups", say("Groups and invites", "分组与邀请")],
    ...(isAdmin() ? forAdmins : []),
  ];
}

export function StaffPage({ children, ...page }: Parameters<typeof Page>[0]): JSX.Element {
  if (!isStaff()) {
    return (
      <Page title={page.title}>
        <Notice tone="warning">
          {say("This page is for instructors and administrators.", "此页面仅供教师和管理员使用。")}
        </Notice>
      </Page>
    );
  }
  return (
    <>
      <div class="staff-bar">
        <Tabs label={say("Manage", "管理")} links={links()} />
      </div>
      <Page {...page}>{children}</Page>
    </>
  );
}

export function UserLink(person: Person): JSX.Element {
  return (
    <a href={path`/admin/users/${person.name}`}>
      <PersonName {...person} />
    </a>
  );
}

/** Buttons at the end of a table's row. */
export function RowActions({ children }: { children: ComponentChildren }): JSX.Element {
  return <div class="row end actions">{children}</div>;
}
