#include <math.h>

#include "client/pool/exchange.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"

static int set_hours(cJSON *grant, const char *text, bool takes_back, struct message *error)
{
    if (!takes_back && (g_str_equal(text, "unlimited") || g_str_equal(text, "limited"))) {
        json_set_text(grant, "card_hours", text);
        return 0;
    }
    char *end;
    double hours = g_ascii_strtod(text, &end);
    if (*end || !isfinite(hours) || hours <= 0)
        return FAIL_USAGE(error, "HOURS is a number above 0, unlimited or limited, not \"%s\".",
                          "HOURS 应为正数、unlimited 或 limited，而不是“%s”。", text);
    cJSON_AddNumberToObject(grant, "card_hours", takes_back ? -hours : hours);
    return 0;
}

static void print_balances(const cJSON *page)
{
    static const struct phrase HEADINGS[] = {{"User", "用户"}, {"Card time left", "剩余卡时"}};
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    const cJSON *user;
    cJSON_ArrayForEach (user, json_member(page, "items")) {
        g_autofree char *left = wording_of_card_time(json_member(user, "card_seconds_left"));
        table_add(table, "%s", json_string(user, "name", ""));
        table_add(table, "%s", left);
    }
    table_print(table, stdout, "");
}

static int run(const struct invocation *invocation, struct message *error)
{
    const char *reason = invocation_option(invocation, "reason");
    if (!reason)
        return FAIL_USAGE(error, "Say what the grant is for with --reason. Its users see that.",
                          "请用 --reason 说明发放原因，用户可以看到它。");
    g_autoptr(cJSON) grant = cJSON_CreateObject();
    json_set_text(grant, invocation_option(invocation, "group") ? "group" : "user",
                  invocation->arguments[0]);
    json_set_text(grant, "reason", reason);
    if (set_hours(grant, invocation->arguments[1], invocation_option(invocation, "take-back"),
                  error) < 0 ||
        exchange_copy_time(invocation, "expires", DAY_END, grant, error) < 0)
        return -STATUS_USAGE;

    g_autoptr(Api) api = api_open(error);
    g_autoptr(cJSON) users = api ? api_post_once(api, "/admin/grants", grant, error) : NULL;
    if (!users)
        return -1;
    invocation_print(invocation, users, print_balances);
    return STATUS_SUCCESS;
}

static const struct option OPTIONS[] = {
    {"reason", "TEXT", {"What it is for; required", "发放原因，必填"}},
    {"expires", "DATE", {"What is left of it after this day is lost", "此日之后未用完的部分作废"}},
    {"group",
     NULL,
     {"NAME is a group, and each member gets HOURS", "NAME 为用户组，每位成员各得 HOURS"}},
    {"take-back", NULL, {"Take HOURS away instead", "改为收回 HOURS"}},
    {0},
};

const struct command ADMIN_GRANT_COMMAND = {
    .name = "admin grant",
    .arguments = "NAME HOURS",
    .summary = {"Grant card-hours: a number, unlimited or limited",
                "发放卡时：数字、unlimited 或 limited"},
    .options = OPTIONS,
    .run = run,
};
