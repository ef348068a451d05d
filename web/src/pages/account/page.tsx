import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ActionButton, type Fields, Form, Input } from "../../components/form";
import { Card, Page } from "../../components/layout";
import { Notice } from "../../components/status";
import { api } from "../../lib/api";
import { term } from "../../lib/glossary";
import { say } from "../../lib/language";
import { currentUser, signOut } from "../../lib/session";
import { NewPasswordInput } from "../sign-in";
import { CardHours } from "./card-hours";
import { Space } from "./space";
import { Tokens } from "./tokens";

function Password({ name }: { name: string }): JSX.Element {
  const [isChanged, setChanged] = useState(false);
  const change = async (fields: Fields, form: HTMLFormElement): Promise<void> => {
    setChanged(false);
    await api.put("/me/password", fields);
    form.reset();
    setChanged(true);
  };
  return (
    <Card title={say("Password", "密码")}>
      <Form button={say("Change the password", "修改密码")} onSubmit={change}>
        {/* Tells a password manager whose password this is. */}
        <input hidden autocomplete="username" value={name} />
        <div class="columns">
          <Input
            label={say("Current password", "当前密码")}
            name="current_password"
            type="password"
            autocomplete="current-password"
            required
          />
          <NewPasswordInput />
        </div>
        {isChanged && (
          <Notice tone="good">
            {say(
              "The password is changed, and your other sign-ins have ended.",
              "密码已修改，你在别处的登录均已结束。",
            )}
          </Notice>
        )}
      </Form>
    </Card>
  );
}

export function AccountPage(): JSX.Element {
  const { name, display_name, student_number, role } = currentUser.value!;
  return (
    <Page
      title={display_name ?? name}
      subtitle={[display_name && name, student_number, term("Role", role)]
        .filter(Boolean)
        .join(" · ")}
      actions={<ActionButton onClick={signOut}>{say("Sign out", "退出登录")}</ActionButton>}
    >
      <CardHours />
      <Space />
      <Tokens />
      <Password name={name} />
    </Page>
  );
}
