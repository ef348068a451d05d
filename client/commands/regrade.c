#include "client/exchange.h"

enum {
    POLL_INTERVAL_US = 500000,
};

static const char COLLECTION[] = "/admin/regrades";

static bool is_in_state(const cJSON *regrade, const char *state)
{
    return g_str_equal(json_string(regrade, "state", ""), state);
}

static void print_changes(const cJSON *changes)
{
    static const struct column ATTEMPTS[] = {
        {"name", {"User", "用户"}},         {"problem", {"Problem", "题目"}},
        {"job", {"Job", "作业"}},           {"old_verdict", {"Was", "原结果"}},
        {"old_score", {"Score", "原得分"}}, {"new_verdict", {"Becomes", "新结果"}},
        {"new_score", {"Score", "新得分"}}, {0},
    };
    static const struct column LEARNERS[] = {
        {"name", {"User", "用户"}},
        {"display_name", {"Name", "姓名"}},
        {"old_score", {"Old total", "原总分"}},
        {"old_passed", {"Passed", "原已通过"}},
        {"new_score", {"New total", "新总分"}},
        {"new_passed", {"Passes", "现已通过"}},
        {0},
    };
    if (cJSON_GetArraySize(json_member(changes, "attempts")) == 0) {
        terminal_print(stdout,
                       LOCALIZED("No verdict or score differs.\n", "结果和得分都没有变化。\n"));
    } else {
        exchange_print_table(json_member(changes, "attempts"), ATTEMPTS);
        terminal_print(stdout, "\n");
    }
    if (cJSON_GetArraySize(json_member(changes, "learners")) > 0) {
        exchange_print_table(json_member(changes, "learners"), LEARNERS);
        terminal_print(stdout, "\n");
    }
}

static void print_regrade(const cJSON *regrade)
{
    int id = (int)json_integer(regrade, "id", 0);
    if (is_in_state(regrade, "dropped")) {
        terminal_print(stdout, LOCALIZED("Regrade %d is dropped.\n", "重评 %d 已放弃。\n"), id);
        return;
    }
    if (cJSON_IsObject(json_member(regrade, "changes")))
        print_changes(json_member(regrade, "changes"));
    terminal_print(
        stdout,
        LOCALIZED("Regrade %d: %.0f of %.0f jobs have finished, %.0f without a result.\n",
                  "重评 %d：已完成 %.0f 个作业，共 %.0f 个，其中 %.0f 个没有得出结果。\n"),
        id, json_number(regrade, "finished", 0), json_number(regrade, "jobs", 0),
        json_number(regrade, "failed", 0));
    if (is_in_state(regrade, "applied"))
        terminal_print(stdout, LOCALIZED("It is applied.\n", "已应用。\n"));
    if (is_in_state(regrade, "ready"))
        terminal_print(
            stdout,
            LOCALIZED(
                "Nothing has changed yet. Run `npuctl regrade apply %d` or `npuctl regrade drop %d`.\n",
                "成绩尚未改动。请运行 `npuctl regrade apply %d` 或 `npuctl regrade drop %d`。\n"),
            id, id);
}

static int wait_until_ready(cJSON **regrade, struct message *error)
{
    int id = (int)json_integer(*regrade, "id", 0);
    g_autofree char *path = g_strdup_printf("%s/%d", COLLECTION, id);
    g_autoptr(Api) api = api_open(error);
    if (!api)
        return -1;
    terminal_print(stderr,
                   LOCALIZED("Started regrade %d. It goes on if you leave.\n",
                             "重评 %d 已开始，退出后仍会继续。\n"),
                   id);
    while (is_in_state(*regrade, "running")) {
        if (terminal_is_interactive(stderr)) {
            terminal_erase_line(stderr);
            terminal_print(stderr, "%.0f / %.0f", json_number(*regrade, "finished", 0),
                           json_number(*regrade, "jobs", 0));
        }
        g_usleep(POLL_INTERVAL_US);
        cJSON_Delete(*regrade);
        *regrade = api_get(api, path, error);
    }
    if (terminal_is_interactive(stderr))
        terminal_erase_line(stderr);
    return *regrade ? 0 : -1;
}

static int start(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    json_set_text(body, "exam", invocation->arguments[0]);
    exchange_copy_text(invocation, "problem", body);
    g_autoptr(cJSON) regrade = exchange_send("POST", COLLECTION, body, error);
    if (!regrade ||
        (!invocation_option(invocation, "no-wait") && wait_until_ready(&regrade, error) < 0))
        return -1;
    invocation_print(invocation, regrade, print_regrade);
    return STATUS_SUCCESS;
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct column COLUMNS[] = {
        {"id", {"Regrade", "编号"}},
        {"exam", {"Exam", "考试"}},
        {"problem", {"Problem", "题目"}},
        {"state", {"State", "状态"}},
        {"finished", {"Finished", "已完成"}},
        {"jobs", {"Jobs", "作业数"}},
        {"created_at", {"Started", "开始时间"}},
        {0},
    };
    return exchange_list(invocation, COLLECTION, COLUMNS, error);
}

static int act(const struct invocation *invocation, const char *method, const char *suffix,
               struct message *error)
{
    g_autofree char *path = api_path(COLLECTION, invocation->arguments[0], suffix);
    return exchange_show(invocation, method, path, NULL, print_regrade, error);
}

static int show(const struct invocation *invocation, struct message *error)
{
    return act(invocation, "GET", "", error);
}

static int apply(const struct invocation *invocation, struct message *error)
{
    return act(invocation, "POST", "/apply", error);
}

static int drop(const struct invocation *invocation, struct message *error)
{
    return act(invocation, "POST", "/drop", error);
}

static const struct option START_OPTIONS[] = {
    {"problem", "ID", {"Only this problem's attempts", "只重评这道题"}},
    {"no-wait", NULL, {"Do not wait for its jobs", "不等待重评完成"}},
    {0},
};

const struct command REGRADE_START_COMMAND = {
    .name = "regrade start",
    .arguments = "EXAM",
    .summary = {"Grade an exam's attempts again, and show what would change",
                "重评考试的提交，并预览变化"},
    .options = START_OPTIONS,
    .run = start,
};

const struct command REGRADE_LIST_COMMAND = {
    .name = "regrade list",
    .arguments = "",
    .summary = {"List the regrades", "列出重评"},
    .run = list,
};

const struct command REGRADE_SHOW_COMMAND = {
    .name = "regrade show",
    .arguments = "ID",
    .summary = {"Show what a regrade changes", "查看重评带来的变化"},
    .run = show,
};

const struct command REGRADE_APPLY_COMMAND = {
    .name = "regrade apply",
    .arguments = "ID",
    .summary = {"Make a regrade's results count", "应用重评的结果"},
    .run = apply,
};

const struct command REGRADE_DROP_COMMAND = {
    .name = "regrade drop",
    .arguments = "ID",
    .summary = {"Drop a regrade, and keep the old results", "放弃重评，保留原成绩"},
    .run = drop,
};
