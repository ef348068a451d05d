/** Groups, their members, and the invites by which learners join them. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { confirmed } from "../../components/confirm";
import { ActionButton, Copyable, type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Loaded, Notice } from "../../components/status";
import { PagedTable, Table } from "../../components/table";
import { api, path } from "../../lib/api";
import type { Group, GroupSummary, Invite } from "../../lib/api-types";
import { formatTime, NOTHING } from "../../lib/format";
import { useGet, usePaged } from "../../lib/hooks";
import { said, say } from "../../lib/language";
import { formatPerson, type Person } from "../../lib/person";
import { navigate } from "../../lib/router";
import { GroupInput, numberOf } from "./fields";
import { RowActions, StaffPage, UserLink } from "./frame";

function addMembers(name: string | undefined, members: string | undefined): Promise<unknown> {
  return api.post("/admin/groups", { name, add: members?.match(/[^\s,，;；、]+/g) ?? [] });
}

function MembersInput(): JSX.Element {
  return (
    <Input
      label={say("User names to add", "要加入的用户名")}
      name="members"
      placeholder="alice, bob"
      required
    />
  );
}

function Invites({ onMade }: { onMade: () => void }): JSX.Element {
  const invites = usePaged<Invite>("/admin/invites");
  const make = async ({ group, days, max_uses }: Fields): Promise<void> => {
    await api.post("/admin/invites", {
      group,
      hours: 24 * Number(days),
      max_uses: numberOf(max_uses),
    });
    invites.reload();
    onMade();
  };
  const revoke = ({ code }: Invite): JSX.Element => (
    <RowActions>
      <ActionButton
        look="danger"
        onClick={() => api.delete(path`/admin/invites/${code}`).then(invites.reload)}
      >
        {say("Revoke", "撤销")}
      </ActionButton>
    </RowActions>
  );
  const count = { type: "number", min: 1, required: true } as const;
  return (
    <Card title={say("Invites", "邀请码")}>
      <Form inline button={say("Make an invite", "生成邀请码")} onSubmit={make}>
        <GroupInput />
        <Input
          label={say("Days that it lasts", "有效天数")}
          name="days"
          max={3650}
          defaultValue="7"
          {...count}
        />
        <Input label={say("Places", "名额")} name="max_uses" defaultValue="100" {...count} />
      </Form>
      <PagedTable
        list={invites}
        empty={say(
          "With an invite, learners make their own accounts.",
          "学员可以凭邀请码自行注册。",
        )}
        columns={[
          { heading: say("Code", "邀请码"), cell: ({ code }) => <code>{code}</code> },
          {
            heading: say("Link", "链接"),
            cell: ({ url }) => <Copyable label={say("Invite link", "邀请链接")} text={url} />,
            kind: "prose",
          },
          { heading: say("Group", "分组"), cell: ({ group }) => group ?? NOTHING },
          { heading: say("Used", "已用"), cell: (invite) => `${invite.uses} / ${invite.max_uses}` },
          { heading: say("Expires", "到期时间"), cell: (invite) => formatTime(invite.expires_at) },
          { heading: "", cell: revoke },
        ]}
      />
    </Card>
  );
}

function Groups(): JSX.Element {
  const groups = usePaged<GroupSummary>("/admin/groups");
  const make = async ({ name = "", members }: Fields): Promise<void> => {
    await addMembers(name, members);
    navigate(path`/admin/groups/${name.trim()}`);
  };
  return (
    <>
      <Invites onMade={groups.reload} />
      <Card title={say("Groups", "分组")}>
        <Form inline button={say("Make a group", "新建分组")} onSubmit={make}>
          <Input label={say("Name", "名称")} name="name" required autocomplete="off" />
          <MembersInput />
        </Form>
        <PagedTable
          list={groups}
          columns={[
            {
              heading: say("Group", "分组"),
              cell: ({ name }) => <a href={path`/admin/groups/${name}`}>{name}</a>,
            },
            {
              heading: say("Members", "人数"),
              cell: (group) => group.member_count,
              kind: "number",
            },
          ]}
        />
      </Card>
    </>
  );
}

export function GroupsPage(): JSX.Element {
  return (
    <StaffPage title={say("Groups and invites", "分组与邀请")}>
      <Groups />
    </StaffPage>
  );
}

function agreesToRemove(person: Person, { exams }: Group): Promise<boolean> {
  if (exams.length === 0) return Promise.resolve(true);
  const titles = exams.map((exam) => said(exam, "title")).join(say(", ", "、"));
  return confirmed({
    title: say(`Remove ${formatPerson(person)}?`, `要移出 ${formatPerson(person)} 吗？`),
    preview: (
      <p>
        {say(
          `They keep their results and certificates, but can no longer take: ${titles}`,
          `已有的成绩和证书保留，但将不能再参加：${titles}`,
        )}
      </p>
    ),
    button: say("Remove from the group", "移出分组"),
  });
}

export function GroupPage({ id }: { id: string }): JSX.Element {
  const group = useGet<Group>(path`/admin/groups/${id}`);
  const [removed, setRemoved] = useState<Person>();
  const add = async ({ members }: Fields, form: HTMLFormElement): Promise<void> => {
    await addMembers(id, members);
    form.reset();
    group.reload();
  };
  const move = async (person: Person, way: "add" | "remove"): Promise<void> => {
    if (way === "remove" && !(await agreesToRemove(person, group.value!))) return;
    await api.post("/admin/groups", { name: id, [way]: [person.name] });
    setRemoved(way === "remove" ? person : undefined);
    group.reload();
  };
  const remove = (person: Person): JSX.Element => (
    <RowActions>
      <ActionButton onClick={() => move(person, "remove")}>{say("Remove", "移出")}</ActionButton>
    </RowActions>
  );
  return (
    <StaffPage title={id}>
      {removed && (
        <Notice tone="info">
          {say(`${formatPerson(removed)} was removed. `, `已移出 ${formatPerson(removed)}。`)}
          <ActionButton onClick={() => move(removed, "add")}>{say("Undo", "撤销")}</ActionButton>
        </Notice>
      )}
      <Loaded resource={group}>
        {({ people }) => (
          <Card>
            <Form inline button={say("Add", "加入")} onSubmit={add}>
              <MembersInput />
            </Form>
            <Table
              rows={people}
              columns={[
                { heading: say("Member", "成员"), cell: (person) => <UserLink {...person} /> },
                { heading: "", cell: remove },
              ]}
            />
          </Card>
        )}
      </Loaded>
    </StaffPage>
  );
}
