#include "client/exams/effects.h"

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
        {"name", {"User", "用户"}},
        {"display_name", {"Name", "姓名"}},
        {"problem", {"Problem", "题目"}},
        {"job", {"Job", "作业"}},
        {"old_verdict", {"Was", "原结果"}},
        {"old_score", {"Score", "原得分"}},
        {"new_verdict", {"Becomes", "新结果"}},
        {"new_score", {"Score", "新得分"}},
        {0},
    };
    if (cJSON_GetArraySize(json_member(changes, "attempts")) == 0) {
        terminal_print(stdout,
                       LOCALIZED("No verdict or score differs.\n", "结果和得分都没有变化。\n"));
    } else {
        exchange_print_table(json_member(changes, "attempts"), ATTEMPTS);
        terminal_print(stdout, "\n");
    }
    if (effects_exist(changes))
        effects_print(changes);
    const cJSON *other;
    cJSON_ArrayForEach (other, json_member(changes, "other_exams")) {
        terminal_print(stdout,
                       LOCALIZED("The same jobs count for \"%s\":\n", "这些作业也计入“%s”：\n"),
                       member_localized(other, "title"));
        effects_print(other);
    }
}

static void print_gaps(const cJSON *regrade)
{
    const cJSON *each;
    cJSON_ArrayForEach (each, json_member(regrade, "failures"))
        terminal_print(
            stdout,
            LOCALIZED("Job %s of %s keeps its result, since its replay %s gave none: %s\n",
                      "作业 %s（%s）保留原结果，因为重评作业 %s 没有得出结果：%s\n"),
            json_string(each, "job", ""),
            json_string(each, "display_name", json_string(each, "name", "")),
            json_string(each, "new_job", ""), member_localized(each, "message"));
    if (json_number(regrade, "skipped", 0) > 0)
        terminal_print(
            stdout,
            LOCALIZED("Attempts left out, since their uploads are no longer kept: %.0f\n",
                      "有 %.0f 个提交的上传文件已被删除，未能重评。\n"),
            json_number(regrade, "skipped", 0));
    cJSON_ArrayForEach (each, json_member(regrade, "outdated"))
        terminal_print(
            stdout,
            LOCALIZED("It used version %.0f of \"%s\", which is now at version %.0f. Drop "
                      "it, and start another.\n",
                      "重评使用的是第 %.0f 版的“%s”，而该题现为第 %.0f 版。请放弃后重新开始。\n"),
            json_number(each, "version", 0), member_localized(each, "title"),
            json_number(each, "newest_version", 0));
}

static void print_preview(const cJSON *regrade)
{
    if (cJSON_IsObject(json_member(regrade, "changes")))
        print_changes(json_member(regrade, "changes"));
    print_gaps(regrade);
}

static void print_state(const cJSON *regrade)
{
    int id = (int)json_integer(regrade, "id", 0);
    if (is_in_state(regrade, "dropped")) {
        terminal_print(stdout, LOCALIZED("Regrade %d is dropped.\n", "重评 %d 已放弃。\n"), id);
        return;
    }
    terminal_print(
        stdout,
        LOCALIZED("Regrade %d: %.0f of %.0f jobs have finished, %.0f without a result.\n",
                  "重评 %d：已完成 %.0f 个作业，共 %.0f 个，其中 %.0f 个没有得出结果。\n"),
        id, json_number(regrade, "finished", 0), json_number(regrade, "jobs", 0),
        json_number(regrade, "failed", 0));
    if (is_in_state(regrade, "applied"))
        terminal_print(stdout, LOCALIZED("It is applied.\n", "已应用。\n"));
    if (json_is_true(regrade, "can_undo"))
        terminal_print(stdout,
                       LOCALIZED("`npuctl regrade undo %d` brings the old results back.\n",
                                 "可用 `npuctl regrade undo %d` 恢复原结果。\n"),
                       id);
    if (is_in_state(regrade, "undone"))
        terminal_print(stdout, LOCALIZED("It is undone.\n", "已撤销。\n"));
    if (is_in_state(regrade, "ready") && cJSON_GetArraySize(json_member(regrade, "outdated")) == 0)
        terminal_print(
            stdout,
            LOCALIZED(
                "Nothing has changed yet. Run `npuctl regrade apply %d` or `npuctl regrade drop %d`.\n",
                "成绩尚未改动。请运行 `npuctl regrade apply %d` 或 `npuctl regrade drop %d`。\n"),
            id, id);
}

static void print_regrade(const cJSON *regrade)
{
    print_preview(regrade);
    print_state(regrade);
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

static bool changes_results(const cJSON *regrade)
{
    return cJSON_GetArraySize(json_member(json_member(regrade, "changes"), "attempts")) > 0;
}

static int exchange_results(const struct invocation *invocation, const char *suffix,
                            struct message *error)
{
    g_autofree char *path = api_path(COLLECTION, invocation->arguments[0], suffix);
    const struct weighty_act exchange = {"POST",          path,       NULL, print_preview,
                                         changes_results, print_state};
    return effects_carry_out(invocation, &exchange, error);
}

static int undo(const struct invocation *invocation, struct message *error)
{
    return exchange_results(invocation, "/undo", error);
}

static int apply(const struct invocation *invocation, struct message *error)
{
    return exchange_results(invocation, "/apply", error);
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
    .options = EFFECTS_OPTIONS,
    .run = apply,
};

const struct command REGRADE_DROP_COMMAND = {
    .name = "regrade drop",
    .arguments = "ID",
    .summary = {"Drop a regrade, and keep the old results", "放弃重评，保留原成绩"},
    .run = drop,
};

const struct command REGRADE_UNDO_COMMAND = {
    .name = "regrade undo",
    .arguments = "ID",
    .summary = {"Bring back the results that a regrade replaced", "撤销重评，恢复原结果"},
    .options = EFFECTS_OPTIONS,
    .run = undo,
};
