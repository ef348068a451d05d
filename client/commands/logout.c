#include "client/pool/exchange.h"

enum {
    HTTP_UNAUTHORIZED = 401,
};

static int end_sign_in(const struct credentials *credentials, struct message *error)
{
    g_autoptr(Api) api = api_open_as(credentials, error);
    g_auto(http_response) response = {0};
    if (!api)
        return -1;
    api_send(api, &(struct http_request){.method = "POST", .path = "/sign-out"}, &response, error);
    return response.status / 100 == 2 || response.status == HTTP_UNAUTHORIZED ? 0 : -1;
}

/* A token that the user brought may be in use elsewhere, so it is only forgotten. */
static int run(const struct invocation *invocation, struct message *error)
{
    g_auto(Credentials) credentials = {0};
    if (credentials_fill_from_login(&credentials, error) < 0 || credentials_forget(error) < 0)
        return -STATUS_USAGE;
    struct message cause;
    if (credentials.is_sign_in && credentials.server && end_sign_in(&credentials, &cause) < 0)
        return FAIL(error, "The token is forgotten here, but the pool has not revoked it. %s",
                    "本机已删除令牌，但资源池尚未将其撤销。%s", message_localized(&cause));
    terminal_print(stdout, "%s\n",
                   invocation->wants_json ? "{}" : LOCALIZED("Signed out.", "已退出登录。"));
    return STATUS_SUCCESS;
}

const struct command LOGOUT_COMMAND = {
    .name = "logout",
    .arguments = "",
    .summary = {"End the saved sign-in", "退出已保存的登录"},
    .run = run,
};
