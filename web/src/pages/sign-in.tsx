/** The three ways in: a password, a one-time link and an invite. */
import type { JSX } from "preact";

import { Form, Input } from "../components/form";
import { Card, Page } from "../components/layout";
import { Notice } from "../components/status";
import { hasSessionEnded } from "../lib/api";
import { say } from "../lib/language";
import { address } from "../lib/router";
import { currentUser, signIn } from "../lib/session";

/** Keys and codes follow "#", so that they reach no log of a server or a proxy. */
function secretInAddress(): string {
  return address.value.hash.slice(1);
}

function NameInput({ value }: { value?: string }): JSX.Element {
  return (
    <Input
      label={say("User name", "用户名")}
      name="name"
      defaultValue={value}
      autocomplete="username"
      autocapitalize="none"
      required
    />
  );
}

export function NewPasswordInput(): JSX.Element {
  return (
    <Input
      label={say("New password", "新密码")}
      hint={say("At least 8 characters.", "至少 8 个字符。")}
      name="password"
      type="password"
      autocomplete="new-password"
      required
    />
  );
}

export function SignInPage(): JSX.Element {
  return (
    <Page
      width="narrow"
      title={say("Sign in", "登录")}
      subtitle={say(
        "Write, run and grade Ascend C operators, with nothing to install.",
        "编写、运行并评测 Ascend C 算子，无需安装任何软件。",
      )}
    >
      {hasSessionEnded.value && (
        <Notice tone="warning">
          {say(
            "Your session has ended. Sign in to go on where you were.",
            "会话已结束。登录后可从原处继续。",
          )}
        </Notice>
      )}
      <Card>
        <Form button={say("Sign in", "登录")} onSubmit={(fields) => signIn("password", fields)}>
          <NameInput value={currentUser.value?.name} />
          <Input
            label={say("Password", "密码")}
            name="password"
            type="password"
            autocomplete="current-password"
            required
          />
        </Form>
      </Card>
      <p class="muted">
        {say("New here? ", "还没有账号？")}
        <a href="/join">{say("Join with an invite", "使用邀请码加入")}</a>
        <br />
        {say(
          "Lost your password? Ask your instructor for a link.",
          "忘记密码？请向教师索取登录链接。",
        )}
      </p>
    </Page>
  );
}

export function LinkPage(): JSX.Element {
  const key = secretInAddress();
  return (
    <Page
      width="narrow"
      title={say("Choose a password", "设置密码")}
      subtitle={say(
        "This link works once. From now on, sign in with your password.",
        "此链接只能使用一次。今后请用密码登录。",
      )}
    >
      <Card>
        <Form
          button={say("Save and sign in", "保存并登录")}
          onSubmit={(fields) => signIn("link", { ...fields, key })}
        >
          <NewPasswordInput />
        </Form>
      </Card>
    </Page>
  );
}

export function JoinPage(): JSX.Element {
  return (
    <Page
      width="narrow"
      title={say("Join", "加入")}
      subtitle={say(
        "Make your account with your instructor's invite.",
        "使用教师提供的邀请码创建账号。",
      )}
    >
      <Card>
        <Form button={say("Join", "加入")} onSubmit={(fields) => signIn("invite", fields)}>
          <Input
            label={say("Invite code", "邀请码")}
            name="code"
            defaultValue={secretInAddress()}
            autocomplete="off"
            required
          />
          <NameInput />
          <NewPasswordInput />
          <Input
            label={say("Full name", "姓名")}
            hint={say("As it should stand on your certificate.", "将显示在证书上。")}
            name="display_name"
            autocomplete="name"
          />
          <Input label={say("Student number (optional)", "学号（选填）")} name="student_number" />
        </Form>
      </Card>
      <p class="muted">
        {say("Have an account? ", "已有账号？")}
        <a href="/">{say("Sign in", "登录")}</a>
      </p>
    </Page>
  );
}
