/** Tokens for npuctl, and the places where one is signed in. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ActionButton, Copyable, type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Badge, Notice } from "../../components/status";
import { PagedTable } from "../../components/table";
import { api, path } from "../../lib/api";
import type { NewToken, Token } from "../../lib/api-types";
import { formatTime, NOTHING } from "../../lib/format";
import { term } from "../../lib/glossary";
import { usePaged } from "../../lib/hooks";
import { say } from "../../lib/language";

function NewToken({ secret }: { secret: string }): JSX.Element {
  return (
    <Notice tone="good">
      <div class="stack tight">
        <p>
          {say(
            "Copy the token now: it is not shown again. Paste it when this command asks for it: ",
            "请立即复制令牌，它不会再次显示。运行此命令并按提示粘贴：",
          )}
          <code>npuctl login {location.origin}</code>
        </p>
        <Copyable label={say("The new token", "新令牌")} text={secret} />
      </div>
    </Notice>
  );
}

function Revoke({ token, onDone }: { token: Token; onDone: () => void }): JSX.Element {
  if (token.current) return <Badge tone="info">{say("This browser", "当前浏览器")}</Badge>;
  return (
    <ActionButton
      look="danger"
      confirm={say(
        "Whatever uses it is signed out. Revoke it?",
        "使用它的程序将被登出。确定撤销吗？",
      )}
      onClick={() => api.delete(path`/tokens/${token.id}`).then(onDone)}
    >
      {say("Revoke", "撤销")}
    </ActionButton>
  );
}

export function Tokens(): JSX.Element {
  const tokens = usePaged<Token>("/tokens");
  const [secret, setSecret] = useState<string>();
  const make = async (fields: Fields, form: HTMLFormElement): Promise<void> => {
    setSecret((await api.post<NewToken>("/tokens", fields)).token);
    form.reset();
    tokens.reload();
  };
  return (
    <Card title={say("Tokens and sign-ins", "令牌与登录")}>
      <Form inline button={say("Make a token", "创建令牌")} onSubmit={make}>
        <Input
          label={say("Name of a new token for npuctl", "npuctl 新令牌的名称")}
          name="name"
          placeholder={say("my laptop", "我的笔记本")}
          autocomplete="off"
        />
      </Form>
      {secret && <NewToken secret={secret} />}
      <PagedTable
        list={tokens}
        columns={[
          { heading: say("Name", "名称"), cell: (token) => token.name ?? NOTHING },
          { heading: say("Kind", "类型"), cell: (token) => term("TokenKind", token.kind) },
          { heading: say("Last used", "最近使用"), cell: (token) => formatTime(token.used_at) },
          { heading: say("Expires", "到期时间"), cell: (token) => formatTime(token.expires_at) },
          {
            heading: "",
            cell: (token) => <Revoke key={token.id} token={token} onDone={tokens.reload} />,
            kind: "number",
          },
        ]}
      />
    </Card>
  );
}
