/** The list of users, and a new one. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge } from "../../components/status";
import { type Column, PagedTable } from "../../components/table";
import { api } from "../../lib/api";
import type { AddedUser, User } from "../../lib/api-types";
import { formatSeconds, NOTHING } from "../../lib/format";
import { term } from "../../lib/glossary";
import { usePaged } from "../../lib/hooks";
import { say } from "../../lib/language";
import { isAdmin } from "../../lib/session";
import { RoleChoice, SearchBox } from "./fields";
import { StaffPage, UserLink } from "./frame";
import { makeLink, type Secret, SecretNotice } from "./secret";

export function userColumns(): Column<User>[] {
  return [
    { heading: say("User name", "用户名"), cell: ({ name }) => <UserLink name={name} /> },
    { heading: say("Name", "姓名"), cell: (user) => user.display_name ?? NOTHING },
    { heading: say("Student number", "学号"), cell: (user) => user.student_number ?? NOTHING },
    {
      heading: say("Role", "角色"),
      cell: ({ role, disabled }) => (
        <>
          {term("Role", role)} {disabled && <Badge tone="bad">{say("Disabled", "已停用")}</Badge>}
        </>
      ),
    },
    {
      heading: say("Card time used", "已用卡时"),
      cell: (user) => formatSeconds(user.card_seconds_used),
      kind: "number",
    },
    {
      heading: say("Left", "剩余卡时"),
      cell: ({ card_seconds_left: left }) =>
        left === null ? say("No limit", "不限") : formatSeconds(left),
      kind: "number",
    },
  ];
}

function NewUser({ onAdded }: { onAdded: () => void }): JSX.Element {
  const [secret, setSecret] = useState<Secret>();
  const add = async (fields: Fields, form: HTMLFormElement): Promise<void> => {
    const user = await api.post<AddedUser>("/admin/users", fields);
    form.reset();
    onAdded();
    setSecret(user.role === "worker" ? { text: user.token } : await makeLink(user));
  };
  return (
    <Card title={say("Add a user", "添加用户")}>
      <Form inline button={say("Add", "添加")} onSubmit={add}>
        <Input label={say("User name", "用户名")} name="name" required autocomplete="off" />
        <Input label={say("Name", "姓名")} name="display_name" autocomplete="off" />
        <Input label={say("Student number", "学号")} name="student_number" />
        {isAdmin() && <RoleChoice />}
      </Form>
      {secret && <SecretNotice {...secret} />}
    </Card>
  );
}

function Users(): JSX.Element {
  const [search, setSearch] = useState("");
  const users = usePaged<User>("/admin/users", { search });
  return (
    <>
      <NewUser onAdded={users.reload} />
      <Card title={say("All users", "全部用户")} actions={<SearchBox onSearch={setSearch} />}>
        <PagedTable list={users} columns={userColumns()} empty={say("Nobody.", "没有用户。")} />
      </Card>
    </>
  );
}

export function UsersPage(): JSX.Element {
  return (
    <StaffPage title={say("Users", "用户")}>
      <Users />
    </StaffPage>
  );
}
