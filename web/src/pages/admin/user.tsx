/** One user's details, access and card-hours. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ActionButton, type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Loaded, Notice } from "../../components/status";
import { api, path } from "../../lib/api";
import type { User } from "../../lib/api-types";
import { useGet } from "../../lib/hooks";
import { say } from "../../lib/language";
import { formatPerson } from "../../lib/person";
import { isAdmin } from "../../lib/session";
import { CardHours } from "../account/card-hours";
import { Space } from "../account/space";
import { RoleChoice } from "./fields";
import { StaffPage } from "./frame";
import { makeLink, type Secret, SecretNotice } from "./secret";

interface UserProps {
  user: User;
  change: (fields: object) => Promise<void>;
}

function Details({ user, change }: UserProps): JSX.Element {
  const [isSaved, setSaved] = useState(false);
  const save = async ({ display_name = "", student_number = "", role }: Fields): Promise<void> => {
    setSaved(false);
    await change({ display_name, student_number, role: role === user.role ? undefined : role });
    setSaved(true);
  };
  return (
    <Card title={say("Details", "资料")}>
      <Form inline button={say("Save", "保存")} onSubmit={save}>
        <Input
          label={say("Name", "姓名")}
          name="display_name"
          defaultValue={user.display_name ?? ""}
        />
        <Input
          label={say("Student number", "学号")}
          name="student_number"
          defaultValue={user.student_number ?? ""}
        />
        {isAdmin() && <RoleChoice role={user.role} />}
      </Form>
      <p class="muted">
        {say(
          "A corrected name or number also reaches their certificates.",
          "更正后的姓名或学号也会更新到其证书上。",
        )}
      </p>
      {isAdmin() && (
        <p class="muted">
          {say(
            "A promotion ends the user's password and tokens. Make them a sign-in link afterwards.",
            "提升角色会使该用户的密码和令牌失效。之后请为其生成登录链接。",
          )}
        </p>
      )}
      {isSaved && <Notice tone="good">{say("Saved.", "已保存。")}</Notice>}
    </Card>
  );
}

function Access({ user, change }: UserProps): JSX.Element {
  const { name, disabled } = user;
  const [secret, setSecret] = useState<Secret>();
  const question = say(
    `Lock ${formatPerson(user)} out? Their unfinished jobs are cancelled.`,
    `要停用 ${formatPerson(user)} 吗？其未完成的作业将被取消。`,
  );
  return (
    <Card title={say("Access", "登录")}>
      <p class="muted">
        {disabled
          ? say("This user is disabled, and cannot sign in.", "此用户已停用，无法登录。")
          : say(
              "A sign-in link also resets a forgotten password.",
              "忘记密码时也可以用登录链接重设。",
            )}
      </p>
      <div class="row">
        {!disabled && (
          <ActionButton onClick={() => makeLink(user).then(setSecret)}>
            {say("Make a sign-in link", "生成登录链接")}
          </ActionButton>
        )}
        <ActionButton
          look={disabled ? undefined : "danger"}
          confirm={disabled ? undefined : question}
          onClick={() => change({ disabled: !disabled })}
        >
          {disabled ? say("Enable", "启用") : say("Disable", "停用")}
        </ActionButton>
        {isAdmin() && (
          <a class="button" href={path`/admin/grants?user=${name}`}>
            {say("Grant card-hours", "发放卡时")}
          </a>
        )}
      </div>
      {secret && <SecretNotice {...secret} />}
    </Card>
  );
}

export function UserPage({ id }: { id: string }): JSX.Element {
  const route = path`/admin/users/${id}`;
  const resource = useGet<User>(route);
  const change = (fields: object): Promise<void> => api.patch(route, fields).then(resource.reload);
  const jobs = (
    <a class="button" href={path`/jobs?user=${id}`}>
      {say("Their jobs", "该用户的作业")}
    </a>
  );
  return (
    <StaffPage title={resource.value ? formatPerson(resource.value) : id} actions={jobs}>
      <Loaded resource={resource}>
        {(user) => (
          <>
            <Details user={user} change={change} />
            <Access user={user} change={change} />
            <CardHours user={id} />
            <Space user={id} />
          </>
        )}
      </Loaded>
    </StaffPage>
  );
}
