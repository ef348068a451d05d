#include <math.h>

#include "client/api.h"
#include "client/invocation.h"

static int set_card_hours(cJSON *user, const char *text, struct message *error)
{
    if (g_str_equal(text, "unlimited")) {
        json_set_text(user, "card_hours", text);
        return 0;
    }
    char *end;
    double hours = g_ascii_strtod(text, &end);
    if (end == text || *end || !isfinite(hours) || hours < 0)
        return FAIL_USAGE(error,
                          "--card-hours takes a number such as 0.5, or unlimited, not \"%s\".",
                          "--card-hours 的值应为 0.5 这样的数或 unlimited，而不是“%s”。", text);
    cJSON_AddNumberToObject(user, "card_hours", hours);
    return 0;
}

static void print_user(const cJSON *user)
{
    terminal_print(stdout,
                   LOCALIZED("Added %s. This token is shown only once:\n%s\n",
                             "已添加用户 %s。此令牌只显示这一次：\n%s\n"),
                   json_string(user, "name", ""), json_string(user, "token", ""));
}

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "name", invocation->arguments[0]);
    const char *hours = invocation_option(invocation, "card-hours");
    if (hours && set_card_hours(request, hours, error) < 0)
        return -STATUS_USAGE;

    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) user = api ? api_post_once(api, "/admin/users", request, error) : NULL;
    if (!user)
        return -1;
    invocation_print(invocation, user, print_user);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"card-hours",
     "H",
     {"The user's card time: a number or unlimited", "该用户的卡时：数字或 unlimited"}},
    {0},
};

const struct command ADMIN_USER_ADD_COMMAND = {
    .name = "admin user add",
    .arguments = "NAME",
    .summary = {"Add a user and print their token", "添加用户并输出其令牌"},
    .options = OPTIONS,
    .run = run,
};
