#include "common/protocol/exams/regrade.h"
#include "client/exams/effects.h"

enum {
    POLL_INTERVAL_US = 500000,
};

static const char COLLECTION[] = "/admin/regrades";

static void print_changes(const struct regrade_changes *changes)
{
    static const struct record_column ATTEMPTS[] = {
        COLUMN(attempt_change, attempt.name, "User", "用户"),
        COLUMN(attempt_change, attempt.display_name, "Name", "姓名"),
        COLUMN(attempt_change, attempt.problem, "Problem", "题目"),
        COLUMN(attempt_change, attempt.job, "Job", "作业"),
        COLUMN(attempt_change, old_verdict, "Was", "原结果"),
        COLUMN(attempt_change, old_score, "Score", "原得分"),
        COLUMN(attempt_change, new_verdict, "Becomes", "新结果"),
        COLUMN(attempt_change, new_score, "Score", "新得分"),
        {0},
    };
    if (changes->attempts.count == 0) {
        terminal_print(stdout,
                       LOCALIZED("No verdict or score differs.\n", "结果和得分都没有变化。\n"));
    } else {
        columns_print(attempt_change, changes->attempts, ATTEMPTS);
        terminal_print(stdout, "\n");
    }
    if (changes->effects.learners.count > 0)
        effects_print(&changes->effects);
    FOR_EACH (other, changes->other_exams) {
        terminal_print(stdout,
                       LOCALIZED("The same jobs count for \"%s\":\n", "这些作业也计入“%s”：\n"),
                       phrase_localized(&other->title));
        effects_print(&other->effects);
    }
}

static void print_gaps(const struct regrade *regrade)
{
    FOR_EACH (each, regrade->failures)
        terminal_print(
            stdout,
            LOCALIZED("Job %s of %s keeps its result, since its replay %s gave none: %s\n",
                      "作业 %s（%s）保留原结果，因为重评作业 %s 没有得出结果：%s\n"),
            each->attempt.job, each->attempt.display_name ?: each->attempt.name,
            each->attempt.new_job, phrase_localized(&each->message));
    if (regrade->summary.skipped > 0)
        terminal_print(stdout,
                       LOCALIZED("Attempts left out, since their uploads are no longer kept: %d\n",
                                 "有 %d 个提交的上传文件已被删除，未能重评。\n"),
                       (int)regrade->summary.skipped);
    FOR_EACH (each, regrade->outdated)
        terminal_print(
            stdout,
            LOCALIZED("It used version %d of \"%s\", which is now at version %d. Drop "
                      "it, and start another.\n",
                      "重评使用的是第 %d 版的“%s”，而该题现为第 %d 版。请放弃后重新开始。\n"),
            (int)each->version, phrase_localized(&each->title), (int)each->newest_version);
}

static void print_preview(const struct regrade *regrade)
{
    if (regrade->changes)
        print_changes(regrade->changes);
    print_gaps(regrade);
}

static void print_state(const struct regrade *regrade)
{
    int id = (int)regrade->summary.id;
    if (regrade->summary.state == REGRADE_DROPPED) {
        terminal_print(stdout, LOCALIZED("Regrade %d is dropped.\n", "重评 %d 已放弃。\n"), id);
        return;
    }
    terminal_print(stdout,
                   LOCALIZED("Regrade %d: %d of %d jobs have finished, %d without a result.\n",
                             "重评 %d：已完成 %d 个作业，共 %d 个，其中 %d 个没有得出结果。\n"),
                   id, (int)regrade->summary.finished, (int)regrade->summary.jobs,
                   (int)regrade->summary.failed);
    if (regrade->summary.state == REGRADE_APPLIED)
        terminal_print(stdout, LOCALIZED("It is applied.\n", "已应用。\n"));
    if (regrade->can_undo)
        terminal_print(stdout,
                       LOCALIZED("`npuctl regrade undo %d` brings the old results back.\n",
                                 "可用 `npuctl regrade undo %d` 恢复原结果。\n"),
                       id);
    if (regrade->summary.state == REGRADE_UNDONE)
        terminal_print(stdout, LOCALIZED("It is undone.\n", "已撤销。\n"));
    if (regrade->summary.state == REGRADE_READY && regrade->outdated.count == 0)
        terminal_print(
            stdout,
            LOCALIZED(
                "Nothing has changed yet. Run `npuctl regrade apply %d` or `npuctl regrade drop %d`.\n",
                "成绩尚未改动。请运行 `npuctl regrade apply %d` 或 `npuctl regrade drop %d`。\n"),
            id, id);
}

static void print_regrade(const struct regrade *regrade)
{
    print_preview(regrade);
    print_state(regrade);
}

static int wait_until_ready(struct regrade **regrade, struct message *error)
{
    int id = (int)(*regrade)->summary.id;
    g_autofree char *path = g_strdup_printf("%s/%d", COLLECTION, id);
    g_autoptr(Api) api = api_open(error);
    if (!api)
        return -1;
    terminal_print(stderr,
                   LOCALIZED("Started regrade %d. It goes on if you leave.\n",
                             "重评 %d 已开始，退出后仍会继续。\n"),
                   id);
    while (*regrade && (*regrade)->summary.state == REGRADE_RUNNING) {
        if (terminal_is_interactive(stderr)) {
            terminal_erase_line(stderr);
            terminal_print(stderr, "%d / %d", (int)(*regrade)->summary.finished,
                           (int)(*regrade)->summary.jobs);
        }
        g_usleep(POLL_INTERVAL_US);
        g_autoptr(cJSON) answer = api_get(api, path, error);
        regrade_free(*regrade);
        *regrade = answer ? regrade_from_json(answer) : NULL;
    }
    if (terminal_is_interactive(stderr))
        terminal_erase_line(stderr);
    return *regrade ? 0 : -1;
}

static int start(const struct invocation *invocation, struct message *error)
{
    struct regrade_request asked = {invocation->arguments[0],
                                    invocation_option(invocation, "problem")};
    cleanup_record(regrade) regrade =
        exchange_ask(NULL, regrade, "POST", COLLECTION, regrade_request_to_json(&asked), error);
    if (!regrade ||
        (!invocation_option(invocation, "no-wait") && wait_until_ready(&regrade, error) < 0))
        return -1;
    invocation_show(invocation, regrade, regrade, print_regrade);
    return STATUS_SUCCESS;
}

static int list(const struct invocation *invocation, struct message *error)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(regrade_summary, id, "Regrade", "编号"),
        COLUMN(regrade_summary, exam, "Exam", "考试"),
        COLUMN(regrade_summary, problem, "Problem", "题目"),
        COLUMN(regrade_summary, state, "State", "状态"),
        COLUMN(regrade_summary, finished, "Finished", "已完成"),
        COLUMN(regrade_summary, jobs, "Jobs", "作业数"),
        COLUMN(regrade_summary, created_ms, "Started", "开始时间"),
        {0},
    };
    return exchange_tabulate(invocation, regrade_summary, COLLECTION, COLUMNS, error);
}

static int act(const struct invocation *invocation, const char *method, const char *suffix,
               struct message *error)
{
    g_autofree char *path = api_path(COLLECTION, invocation->arguments[0], suffix);
    return exchange_tell(invocation, regrade, method, path, NULL, print_regrade, error);
}

static int show(const struct invocation *invocation, struct message *error)
{
    return act(invocation, "GET", "", error);
}

static int exchange_results(const struct invocation *invocation, const char *suffix,
                            struct message *error)
{
    g_autofree char *path = api_path(COLLECTION, invocation->arguments[0], suffix);
    cleanup_record(regrade) preview =
        effects_foresee(invocation, regrade_type(), "POST", path, NULL, error);
    if (!preview)
        return -1;
    bool is_weighty = preview->changes && preview->changes->attempts.count > 0;
    if (effects_are_shown(invocation, is_weighty))
        print_preview(preview);
    int goes_on = effects_confirm(invocation, is_weighty, error);
    if (goes_on <= 0)
        return goes_on;
    return exchange_tell(invocation, regrade, "POST", path, NULL, print_state, error);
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
