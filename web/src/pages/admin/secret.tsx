/** A sign-in link or a worker's token, which is shown only once. */
import type { JSX } from "preact";

import { Copyable } from "../../components/form";
import { Notice } from "../../components/status";
import { api, path } from "../../lib/api";
import type { SignInLink } from "../../lib/api-types";
import { say } from "../../lib/language";
import { formatPerson, type Person } from "../../lib/person";

export interface Secret {
  text: string;
  /** Whom a link signs in. */
  user?: string;
}

export async function makeLink(user: Person): Promise<Secret> {
  const { url } = await api.post<SignInLink>(path`/admin/users/${user.name}/link`, {});
  return { text: url, user: formatPerson(user) };
}

export function SecretNotice({ text, user }: Secret): JSX.Element {
  const label = user
    ? say(
        `Send this sign-in link to ${user}. It works once, within a week.`,
        `请把此登录链接发给 ${user}。链接一周内有效，只能使用一次。`,
      )
    : say("The worker's token is shown only once.", "工作节点的令牌只显示这一次。");
  return (
    <Notice tone="good">
      <div class="stack tight">
        {label}
        <Copyable label={label} text={text} />
      </div>
    </Notice>
  );
}
