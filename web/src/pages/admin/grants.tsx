/** Gives card-hours to a user, or to each member of a group. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Field, type Fields, Form, Input } from "../../components/form";
import { Card } from "../../components/layout";
import { Table } from "../../components/table";
import { api, type Page } from "../../lib/api";
import type { User } from "../../lib/api-types";
import { say } from "../../lib/language";
import { address } from "../../lib/router";
import { GroupInput, numberOf, TimeInput, timeOf } from "./fields";
import { StaffPage } from "./frame";
import { userColumns } from "./users";

function GrantForm({ onGranted }: { onGranted: (users: User[]) => void }): JSX.Element {
  const [limit, setLimit] = useState("");
  const grant = async (
    { user, group, card_hours, reason, expires_at }: Fields,
    form: HTMLFormElement,
  ): Promise<void> => {
    const amount = limit
      ? { card_hours: limit }
      : { card_hours: numberOf(card_hours), expires_at: timeOf(expires_at) };
    onGranted(
      (await api.post<Page<User>>("/admin/grants", { user, group, reason, ...amount })).items,
    );
    form.reset();
    setLimit("");
  };
  return (
    <Form button={say("Grant", "发放")} onSubmit={grant}>
      <div class="fields">
        <Input
          label={say("To a user", "发给用户")}
          name="user"
          defaultValue={address.value.searchParams.get("user") ?? ""}
        />
        <GroupInput label={say("Or to each member of a group", "或发给分组的每位成员")} />
        <Input label={say("Reason", "事由")} name="reason" required />
        <Field label={say("What", "方式")}>
          <select onChange={(event) => setLimit(event.currentTarget.value)}>
            <option value="">{say("Add hours", "增加卡时")}</option>
            <option value="unlimited">{say("Lift the limit", "取消限额")}</option>
            <option value="limited">{say("Put the limit back", "恢复限额")}</option>
          </select>
        </Field>
        {!limit && (
          <>
            <Input
              label={say("Card-hours", "卡时（小时）")}
              name="card_hours"
              type="number"
              step="any"
              required
            />
            <TimeInput label={say("Expires, if ever", "到期时间（可不填）")} name="expires_at" />
          </>
        )}
      </div>
    </Form>
  );
}

export function GrantsPage(): JSX.Element {
  const [granted, setGranted] = useState<User[]>();
  return (
    <StaffPage title={say("Grants", "发放卡时")}>
      <Card>
        <GrantForm onGranted={setGranted} />
      </Card>
      {granted && (
        <Card title={say("Granted. Their balances now:", "已发放。当前余额：")}>
          <Table rows={granted} columns={userColumns()} />
        </Card>
      )}
    </StaffPage>
  );
}
