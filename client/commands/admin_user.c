#include <math.h>

#include "client/pool/exchange.h"
#include "client/terminal/wording.h"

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

static void print_added(const cJSON *user)
{
    terminal_print(stdout,
                   LOCALIZED("Added %s. This token is shown only once:\n%s\n",
                             "已添加用户 %s。此令牌只显示这一次：\n%s\n"),
                   json_string(user, "name", ""), json_string(user, "token", ""));
}

static cJSON *gather_details(const struct invocation *invocation)
{
    cJSON *details = cJSON_CreateObject();
    exchange_copy_text(invocation, "display-name", details);
    exchange_copy_text(invocation, "student-number", details);
    exchange_copy_text(invocation, "role", details);
    return details;
}

static int add(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) request = gather_details(invocation);
    json_set_text(request, "name", invocation->arguments[0]);
    const char *hours = invocation_option(invocation, "card-hours");
    if (hours && set_card_hours(request, hours, error) < 0)
        return -STATUS_USAGE;
    g_autoptr(cJSON) user = exchange_send("POST", "/admin/users", request, error);
    if (!user)
        return -1;
    invocation_print(invocation, user, print_added);
    return STATUS_SUCCESS;
}

static const struct column COLUMNS[] = {
    {"name", {"User", "用户"}},
    {"role", {"Role", "角色"}},
    {"display_name", {"Full name", "姓名"}},
    {"student_number", {"Student number", "学号"}},
    {"has_password", {"Has a password", "已设密码"}},
    {"disabled", {"Disabled", "已停用"}},
    {0},
};

static int list(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) query = cJSON_CreateObject();
    json_set_text(query, "search", invocation->arguments[0] ?: "");
    g_autofree char *path = api_path_with_query("/admin/users", query);
    return exchange_list(invocation, path, COLUMNS, error);
}

static void print_changed(const cJSON *user)
{
    g_autoptr(cJSON) users = cJSON_CreateArray();
    cJSON_AddItemToArray(users, cJSON_Duplicate(user, true));
    exchange_print_table(users, COLUMNS);
}

static int change(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) changes = gather_details(invocation);
    bool disables = invocation_option(invocation, "disable") != NULL;
    bool enables = invocation_option(invocation, "enable") != NULL;
    if (disables && enables)
        return FAIL_USAGE(error, "Give either --disable or --enable.",
                          "--disable 和 --enable 只能选一个。");
    if (disables || enables)
        cJSON_AddBoolToObject(changes, "disabled", disables);
    g_autofree char *path = api_path("/admin/users", invocation->arguments[0], "");
    g_autoptr(cJSON) user = exchange_send("PATCH", path, changes, error);
    if (!user)
        return -1;
    invocation_print(invocation, user, print_changed);
    if (invocation_option(invocation, "role") && !json_is_true(user, "has_password"))
        terminal_print(
            stderr,
            LOCALIZED(
                "A promotion ends the user's password and tokens. `npuctl admin "
                "user link` lets them in again.\n",
                "提升角色会使该用户的密码和令牌失效。可用 `npuctl admin user link` 让其重新登录。\n"));
    return STATUS_SUCCESS;
}

static void print_link(const cJSON *link)
{
    g_autofree char *expiry = wording_of_time(json_string(link, "expires_at", ""));
    terminal_print(stdout,
                   LOCALIZED("With this, %s can set a password once, until %s:\n"
                             "npuctl login '%s'\n",
                             "%s 可用以下命令设置一次密码，有效期至 %s：\nnpuctl login '%s'\n"),
                   json_string(link, "name", ""), expiry, json_string(link, "url", ""));
}

static int make_link(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) terms = cJSON_CreateObject();
    if (exchange_copy_number(invocation, "hours", terms, error) < 0)
        return -STATUS_USAGE;
    g_autofree char *path = api_path("/admin/users", invocation->arguments[0], "/link");
    g_autoptr(cJSON) link = exchange_send("POST", path, terms, error);
    if (!link)
        return -1;
    invocation_print(invocation, link, print_link);
    return STATUS_SUCCESS;
}

static const struct option DETAIL_OPTIONS[] = {
    {"display-name", "TEXT", {"The person's full name", "姓名"}},
    {"student-number", "TEXT", {"The student number", "学号"}},
    {"role",
     "ROLE",
     {"learner, instructor, admin or worker", "角色：learner、instructor、admin 或 worker"}},
    {0},
};

static const struct option ADD_OPTIONS[] = {
    {"card-hours",
     "H",
     {"The user's card time: a number or unlimited", "该用户的卡时：数字或 unlimited"}},
    {0},
};

static const struct option SET_OPTIONS[] = {
    {"disable", NULL, {"Shut the user out", "停用该用户"}},
    {"enable", NULL, {"Let the user back in", "重新启用该用户"}},
    {0},
};

static const struct option LINK_OPTIONS[] = {
    {"hours", "H", {"How long it lasts; a week by default", "有效小时数，默认一周"}},
    {0},
};

const struct command ADMIN_USER_ADD_COMMAND = {
    .name = "admin user add",
    .arguments = "NAME",
    .summary = {"Add a user and print their token", "添加用户并输出其令牌"},
    .options = ADD_OPTIONS,
    .shared_options = DETAIL_OPTIONS,
    .run = add,
};

const struct command ADMIN_USER_LIST_COMMAND = {
    .name = "admin user list",
    .arguments = "[TEXT]",
    .summary = {"List users, or search names and student numbers", "列出用户，或按名称、学号搜索"},
    .run = list,
};

const struct command ADMIN_USER_SET_COMMAND = {
    .name = "admin user set",
    .arguments = "NAME",
    .summary = {"Change a user's details or role, or disable them",
                "修改用户的资料或角色，或将其停用"},
    .options = SET_OPTIONS,
    .shared_options = DETAIL_OPTIONS,
    .run = change,
};

const struct command ADMIN_USER_LINK_COMMAND = {
    .name = "admin user link",
    .arguments = "NAME",
    .summary = {"Make a one-time link that sets a password", "创建用于设置密码的一次性链接"},
    .options = LINK_OPTIONS,
    .run = make_link,
};
