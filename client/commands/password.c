#include "client/pool/exchange.h"
#include "client/terminal/prompt.h"

static void print_done(const cJSON *answer G_GNUC_UNUSED)
{
    terminal_print(stdout, LOCALIZED("The password is set. Your other sign-ins have ended.\n",
                                     "密码已设置，你在别处的登录已退出。\n"));
}

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) user = exchange_send("GET", "/me", NULL, error);
    if (!user)
        return -1;
    g_autoptr(cJSON) form = cJSON_CreateObject();
    if (json_is_true(user, "has_password")) {
        g_autofree char *current = prompt_secret(LOCALIZED("Current password", "当前密码"));
        json_set_text(form, "current_password", current);
    }
    g_autofree char *chosen = prompt_new_password(error);
    if (!chosen)
        return -STATUS_USAGE;
    json_set_text(form, "password", chosen);
    g_autoptr(cJSON) answer = exchange_send("PUT", "/me/password", form, error);
    if (!answer)
        return -1;
    invocation_print(invocation, answer, print_done);
    return STATUS_SUCCESS;
}

const struct command PASSWORD_COMMAND = {
    .name = "password",
    .arguments = "",
    .summary = {"Set or change your password", "设置或修改你的密码"},
    .run = run,
};
