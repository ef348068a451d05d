#include "client/pool/exchange.h"

static char *tokens_path(const struct invocation *invocation)
{
    const char *user = invocation_option(invocation, "user");
    return user ? api_path("/admin/users", user, "/tokens") : g_strdup("/tokens");
}

static void print_token(const cJSON *token)
{
    terminal_print(stdout,
                   LOCALIZED("This token is shown only once:\n%s\n", "此令牌只显示这一次：\n%s\n"),
                   json_string(token, "token", ""));
}

static int add(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) terms = cJSON_CreateObject();
    json_set_text(terms, "name", invocation->arguments[0]);
    if (exchange_copy_number(invocation, "hours", terms, error) < 0)
        return -STATUS_USAGE;
    g_autofree char *path = tokens_path(invocation);
    g_autoptr(cJSON) token = exchange_send("POST", path, terms, error);
    if (!token)
        return -1;
    invocation_print(invocation, token, print_token);
    return STATUS_SUCCESS;
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct column COLUMNS[] = {
        {"id", {"Id", "编号"}},
        {"kind", {"Kind", "类型"}},
        {"name", {"Name", "名称"}},
        {"used_at", {"Last used", "最近使用"}},
        {"expires_at", {"Expires", "到期时间"}},
        {"current", {"This one", "当前使用"}},
        {0},
    };
    g_autofree char *path = tokens_path(invocation);
    return exchange_list(invocation, path, COLUMNS, error);
}

static int revoke_token(const struct invocation *invocation, struct message *error)
{
    return exchange_revoke(invocation, "/tokens", error);
}

static const struct option OWNER_OPTIONS[] = {
    {"user", "NAME", {"As an administrator: for this user", "管理员专用：针对该用户"}},
    {0},
};

static const struct option ADD_OPTIONS[] = {
    {"hours", "H", {"How long it lasts; for ever by default", "有效小时数，默认永久有效"}},
    {0},
};

const struct command TOKEN_ADD_COMMAND = {
    .name = "token add",
    .arguments = "[LABEL]",
    .summary = {"Make a token for a script or another machine", "为脚本或其他机器创建令牌"},
    .options = ADD_OPTIONS,
    .shared_options = OWNER_OPTIONS,
    .run = add,
};

const struct command TOKEN_LIST_COMMAND = {
    .name = "token list",
    .arguments = "",
    .summary = {"List your tokens and sessions", "列出你的令牌和会话"},
    .shared_options = OWNER_OPTIONS,
    .run = list,
};

const struct command TOKEN_REVOKE_COMMAND = {
    .name = "token revoke",
    .arguments = "ID",
    .summary = {"Revoke a token or a session", "撤销令牌或会话"},
    .run = revoke_token,
};
