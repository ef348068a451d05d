#include "common/protocol/accounts/token.h"
#include "client/pool/exchange.h"

static char *tokens_path(const struct invocation *invocation)
{
    const char *user = invocation_option(invocation, "user");
    return user ? api_path("/admin/users", user, "/tokens") : g_strdup("/tokens");
}

static void print_token(const struct new_token *token)
{
    terminal_print(stdout,
                   LOCALIZED("This token is shown only once:\n%s\n", "此令牌只显示这一次：\n%s\n"),
                   token->secret);
}

static int add(const struct invocation *invocation, struct message *error)
{
    cleanup_record(token_request) body = token_request_new();
    text_set(&body->name, invocation->arguments[0]);
    int status = invocation_fill(invocation, token_request, body, error);
    if (status < 0)
        return status;
    g_autofree char *path = tokens_path(invocation);
    return exchange_tell(invocation, new_token, "POST", path, token_request_to_json(body),
                         print_token, error);
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(token_entry, id, "Id", "编号"),
        COLUMN(token_entry, kind, "Kind", "类型"),
        COLUMN(token_entry, name, "Name", "名称"),
        COLUMN(token_entry, used_ms, "Last used", "最近使用"),
        COLUMN(token_entry, expires_ms, "Expires", "到期时间"),
        COLUMN(token_entry, current, "This one", "当前使用"),
        {0},
    };
    g_autofree char *path = tokens_path(invocation);
    return exchange_tabulate(invocation, token_entry, path, COLUMNS, error);
}

static int revoke_token(const struct invocation *invocation, struct message *error)
{
    return exchange_revoke(invocation, "/tokens", error);
}

static const struct option OWNER_OPTIONS[] = {
    {"user", "NAME", {"As an administrator: for this user", "管理员专用：针对该用户"}},
    {0},
};

const struct command TOKEN_ADD_COMMAND = {
    .name = "token add",
    .arguments = "[LABEL]",
    .summary = {"Make a token for a script or another machine", "为脚本或其他机器创建令牌"},
    .record_options = token_request_type,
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
