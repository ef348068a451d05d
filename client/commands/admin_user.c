#include <math.h>

#include "client/pool/exchange.h"
#include "client/terminal/wording.h"
#include "common/protocol/accounts/user.h"

static int set_card_hours(struct new_user *user, const char *text, struct message *error)
{
    if (g_str_equal(text, "unlimited")) {
        user->card_hours = json_text(text);
        return 0;
    }
    char *end;
    double hours = g_ascii_strtod(text, &end);
    if (end == text || *end || !isfinite(hours) || hours < 0)
        return FAIL_USAGE(error,
                          "--card-hours takes a number such as 0.5, or unlimited, not \"%s\".",
                          "--card-hours 的值应为 0.5 这样的数或 unlimited，而不是“%s”。", text);
    user->card_hours = cJSON_CreateNumber(hours);
    return 0;
}

static void print_added(const struct added_user *added)
{
    terminal_print(stdout,
                   LOCALIZED("Added %s. This token is shown only once:\n%s\n",
                             "已添加用户 %s。此令牌只显示这一次：\n%s\n"),
                   added->user.name, added->token);
}

static int add(const struct invocation *invocation, struct message *error)
{
    cleanup_record(new_user) body = new_user_new();
    text_set(&body->account.name, invocation->arguments[0]);
    const char *hours = invocation_option(invocation, "card-hours");
    if (hours && set_card_hours(body, hours, error) < 0)
        return -STATUS_USAGE;
    int status = invocation_fill(invocation, new_user, body, error);
    if (status < 0)
        return status;
    return exchange_tell(invocation, added_user, "POST", "/admin/users", new_user_to_json(body),
                         print_added, error);
}

static const struct record_column COLUMNS[] = {
    COLUMN(user_profile, name, "User", "用户"),
    COLUMN(user_profile, role, "Role", "角色"),
    COLUMN(user_profile, display_name, "Full name", "姓名"),
    COLUMN(user_profile, student_number, "Student number", "学号"),
    COLUMN(user_profile, has_password, "Has a password", "已设密码"),
    COLUMN(user_profile, disabled, "Disabled", "已停用"),
    {0},
};

static int list(const struct invocation *invocation, struct message *error)
{
    cleanup_record(user_query) query = user_query_new();
    text_set(&query->search, invocation->arguments[0]);
    g_autofree char *path = api_path_with("/admin/users", user_query, query);
    return exchange_tabulate(invocation, user_profile, path, COLUMNS, error);
}

static int change(const struct invocation *invocation, struct message *error)
{
    bool disables = invocation_option(invocation, "disable") != NULL;
    bool enables = invocation_option(invocation, "enable") != NULL;
    if (disables && enables)
        return FAIL_USAGE(error, "Give either --disable or --enable.",
                          "--disable 和 --enable 只能选一个。");
    cleanup_record(user_change) body = user_change_new();
    body->disabled = (struct maybe_flag){disables, .is_set = disables || enables};
    int status = invocation_fill(invocation, user_change, body, error);
    if (status < 0)
        return status;
    g_autofree char *path = api_path("/admin/users", invocation->arguments[0], "");
    cleanup_record(user_profile) user =
        exchange_ask(invocation, user_profile, "PATCH", path, user_change_to_json(body), error);
    if (!user)
        return -1;
    if (!invocation->wants_json)
        columns_print_one(user_profile, user, COLUMNS);
    if (invocation_option(invocation, "role") && !user->has_password)
        terminal_print(
            stderr,
            LOCALIZED(
                "A promotion ends the user's password and tokens. `npuctl admin "
                "user link` lets them in again.\n",
                "提升角色会使该用户的密码和令牌失效。可用 `npuctl admin user link` 让其重新登录。\n"));
    return STATUS_SUCCESS;
}

static void print_link(const struct sign_in_link *link)
{
    g_autofree char *expiry = wording_of_instant(link->expires_ms);
    terminal_print(stdout,
                   LOCALIZED("With this, %s can set a password once, until %s:\n"
                             "npuctl login '%s'\n",
                             "%s 可用以下命令设置一次密码，有效期至 %s：\nnpuctl login '%s'\n"),
                   link->name, expiry, link->url);
}

static int make_link(const struct invocation *invocation, struct message *error)
{
    cleanup_record(link_request) body = link_request_new();
    int status = invocation_fill(invocation, link_request, body, error);
    if (status < 0)
        return status;
    g_autofree char *path = api_path("/admin/users", invocation->arguments[0], "/link");
    return exchange_tell(invocation, sign_in_link, "POST", path, link_request_to_json(body),
                         print_link, error);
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
    .record_options = link_request_type,
    .run = make_link,
};
