#include "client/pool/exchange.h"
#include "client/terminal/wording.h"

static void print_invite(const cJSON *invite)
{
    g_autofree char *expiry = wording_of_time(json_string(invite, "expires_at", ""));
    terminal_print(stdout,
                   LOCALIZED("The code %s admits %.0f learners until %s. Each runs:\n"
                             "npuctl login '%s' --user NAME\n",
                             "邀请码 %s 可供 %.0f 名学员使用，有效期至 %s。学员运行：\n"
                             "npuctl login '%s' --user 用户名\n"),
                   json_string(invite, "code", ""), json_number(invite, "max_uses", 0), expiry,
                   json_string(invite, "url", ""));
}

static int add(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) terms = cJSON_CreateObject();
    exchange_copy_text(invocation, "group", terms);
    if (exchange_copy_number(invocation, "hours", terms, error) < 0 ||
        exchange_copy_number(invocation, "max-uses", terms, error) < 0)
        return -STATUS_USAGE;
    g_autoptr(cJSON) invite = exchange_send("POST", "/admin/invites", terms, error);
    if (!invite)
        return -1;
    invocation_print(invocation, invite, print_invite);
    return STATUS_SUCCESS;
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct column COLUMNS[] = {
        {"code", {"Code", "邀请码"}},
        {"group", {"Group", "分组"}},
        {"uses", {"Used", "已用"}},
        {"max_uses", {"Limit", "名额"}},
        {"expires_at", {"Expires", "到期时间"}},
        {"author", {"Made by", "创建者"}},
        {0},
    };
    return exchange_list(invocation, "/admin/invites", COLUMNS, error);
}

static int revoke_invite(const struct invocation *invocation, struct message *error)
{
    return exchange_revoke(invocation, "/admin/invites", error);
}

static const struct option ADD_OPTIONS[] = {
    {"group", "NAME", {"The group that learners join", "学员加入的分组"}},
    {"hours", "H", {"How long it lasts; a week by default", "有效小时数，默认一周"}},
    {"max-uses", "N", {"How many may join; 100 by default", "名额，默认为 100"}},
    {0},
};

const struct command ADMIN_INVITE_ADD_COMMAND = {
    .name = "admin invite add",
    .arguments = "",
    .summary = {"Make a code with which learners join", "创建供学员自行加入的邀请码"},
    .options = ADD_OPTIONS,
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
