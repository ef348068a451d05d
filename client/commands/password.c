#include "client/pool/exchange.h"
#include "client/terminal/prompt.h"
#include "common/protocol/accounts/sign_in.h"

static int run(const struct invocation *invocation, struct message *error)
{
    cleanup_record(user_profile) user = exchange_ask(NULL, user_profile, "GET", "/me", NULL, error);
    if (!user)
        return -1;
    cleanup_record(password_change) change = password_change_new();
    if (user->has_password)
        change->current_password = prompt_secret(LOCALIZED("Current password", "当前密码"));
    change->password = prompt_new_password(error);
    if (!change->password)
        return -STATUS_USAGE;
    return exchange_act(invocation, "PUT", "/me/password", password_change_to_json(change),
                        LOCALIZED("The password is set. Your other sign-ins have ended.",
                                  "密码已设置，你在别处的登录已退出。"),
                        error);
}

const struct command PASSWORD_COMMAND = {
    .name = "password",
    .arguments = "",
    .summary = {"Set or change your password", "设置或修改你的密码"},
    .run = run,
};
