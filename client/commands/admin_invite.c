#include "client/pool/exchange.h"
#include "client/terminal/wording.h"
#include "common/protocol/accounts/sign_in.h"

static void print_invite(const struct invite *invite)
{
    g_autofree char *expiry = wording_of_instant(invite->expires_ms);
    terminal_print(stdout,
                   LOCALIZED("The code %s admits %.0f learners until %s. Each runs:\n"
                             "npuctl login '%s' --user NAME\n",
                             "邀请码 %s 可供 %.0f 名学员使用，有效期至 %s。学员运行：\n"
                             "npuctl login '%s' --user 用户名\n"),
                   invite->code, (double)invite->max_uses, expiry, invite->url);
}

static int add(const struct invocation *invocation, struct message *error)
{
    cleanup_record(invite_request) body = invite_request_new();
    int status = invocation_fill(invocation, invite_request, body, error);
    if (status < 0)
        return status;
    return exchange_tell(invocation, invite, "POST", "/admin/invites", invite_request_to_json(body),
                         print_invite, error);
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(invite, code, "Code", "邀请码"),
        COLUMN(invite, group, "Group", "分组"),
        COLUMN(invite, uses, "Used", "已用"),
        COLUMN(invite, max_uses, "Limit", "名额"),
        COLUMN(invite, expires_ms, "Expires", "到期时间"),
        COLUMN(invite, author, "Made by", "创建者"),
        {0},
    };
    return exchange_tabulate(invocation, invite, "/admin/invites", COLUMNS, error);
}

static int revoke_invite(const struct invocation *invocation, struct message *error)
{
    return exchange_revoke(invocation, "/admin/invites", error);
}

const struct command ADMIN_INVITE_ADD_COMMAND = {
    .name = "admin invite add",
    .arguments = "",
    .summary = {"Make a code with which learners join", "创建供学员自行加入的邀请码"},
    .record_options = invite_request_type,
    .run = add,
};

const struct command ADMIN_INVITE_LIST_COMMAND = {
    .name = "admin invite list",
    .arguments = "",
    .summary = {"List the invite codes", "列出邀请码"},
    .run = list,
};

const struct command ADMIN_INVITE_REVOKE_COMMAND = {
    .name = "admin invite revoke",
    .arguments = "CODE",
    .summary = {"Revoke an invite code", "撤销邀请码"},
    .run = revoke_invite,
};
