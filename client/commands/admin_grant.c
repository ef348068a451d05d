#include <math.h>

#include "client/pool/exchange.h"
#include "client/terminal/table.h"
#include "client/terminal/wording.h"
#include "common/protocol/accounts/card_hours.h"

static int set_hours(struct grant_request *grant, const char *text, bool takes_back,
                     struct message *error)
{
    if (!takes_back && (g_str_equal(text, "unlimited") || g_str_equal(text, "limited"))) {
        grant->card_hours = json_text(text);
        return 0;
    }
    char *end;
    double hours = g_ascii_strtod(text, &end);
    if (*end || !isfinite(hours) || hours <= 0)
        return FAIL_USAGE(error, "HOURS is a number above 0, unlimited or limited, not \"%s\".",
                          "HOURS 应为正数、unlimited 或 limited，而不是“%s”。", text);
    grant->card_hours = cJSON_CreateNumber(takes_back ? -hours : hours);
    return 0;
}

static void print_balances(const struct granted_users *granted)
{
    static const struct phrase HEADINGS[] = {{"User", "用户"}, {"Card time left", "剩余卡时"}};
    g_autoptr(Table) table = table_new_with_headings(HEADINGS, G_N_ELEMENTS(HEADINGS));
    FOR_EACH (user, granted->users) {
        g_autofree char *left = wording_of_card_time(user->card_seconds_left);
        table_add(table, "%s", user->name);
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
    cleanup_record(grant_request) grant = grant_request_new();
    text_set(invocation_option(invocation, "group") ? &grant->group : &grant->user,
             invocation->arguments[0]);
    text_set(&grant->reason, reason);
    grant->expires_ms.is_set = invocation_option(invocation, "expires");
    if (set_hours(grant, invocation->arguments[1], invocation_option(invocation, "take-back"),
                  error) < 0 ||
        invocation_time(invocation, "expires", DAY_END, &grant->expires_ms.value, error) < 0)
        return -STATUS_USAGE;
    return exchange_tell(invocation, granted_users, "POST", "/admin/grants",
                         grant_request_to_json(grant), print_balances, error);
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
