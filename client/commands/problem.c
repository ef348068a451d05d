/* Proving and publishing a problem's folder, and going back to an earlier version. */
#include <math.h>

#include "client/jobs/proof.h"
#include "client/pool/exchange.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/prompt.h"
#include "common/problem/folder.h"
#include "common/problem/solutions.h"

enum {
    MOST_SEEDS = 10000,
};

/* Returns the texts that are published, once they are found to make a problem. */
static cJSON *read_folder(const char *folder, char **id, struct message *error)
{
    g_autoptr(cJSON) files = problem_read_files(folder, error);
    cleanup_record(problem) problem = files ? problem_parse(folder, files, error) : NULL;
    *id = problem ? g_strdup(problem->id) : NULL;
    return problem ? g_steal_pointer(&files) : NULL;
}

static int prove(const struct invocation *invocation, const char *id, const cJSON *published,
                 struct proof **proof, struct message *error)
{
    double seeds = PROBLEM_DEFAULT_SEEDS;
    g_autoptr(cJSON) files = cJSON_Duplicate(published, true);
    if (invocation_positive_number(invocation, "seeds", &seeds, error) < 0 ||
        problem_solutions_read(invocation->arguments[0], files, error) < 0)
        return -STATUS_USAGE;
    if (seeds != floor(seeds) || seeds > MOST_SEEDS)
        return FAIL_USAGE(error, "--seeds is a whole number up to %d.",
                          "--seeds 应为不超过 %d 的整数。", MOST_SEEDS);
    interrupt_catch();
    struct proof_plan plan = {{id, {files}}, invocation_option(invocation, "soc"), (unsigned)seeds};
    *proof = proof_run(&plan, error);
    if (!*proof)
        return -1;
    return (*proof)->passed ? STATUS_SUCCESS : STATUS_JOB_FAILED;
}

static int check(const struct invocation *invocation, struct message *error)
{
    g_autofree char *id = NULL;
    g_autoptr(cJSON) files = read_folder(invocation->arguments[0], &id, error);
    cleanup_record(proof) proof = NULL;
    int status = files ? prove(invocation, id, files, &proof, error) : -STATUS_USAGE;
    if (proof)
        invocation_show(invocation, proof, proof, proof_print);
    return status;
}

static void print_changes(FILE *stream, const struct problem_changes *changes)
{
    if (changes->replaces == 0)
        terminal_print(stream, LOCALIZED("%s is a new problem.\n", "%s 是一道新题目。\n"),
                       changes->id);
    else if (changes->changed)
        terminal_print(stream,
                       LOCALIZED("%s is in use. This replaces its version %d:\n",
                                 "%s 正在使用中，此操作将替换其第 %d 版：\n"),
                       changes->id, (int)changes->replaces);
    FOR_EACH (difference, changes->differences)
        terminal_print(stream, "  %s\n", phrase_localized(&difference->message));
    FOR_EACH (effect, changes->effects)
        terminal_print(stream, "%s\n", phrase_localized(&effect->message));
}

static void print_outcome(const struct publish_answer *answer)
{
    const char *id = answer->pushed.id;
    int version = (int)answer->pushed.version, replaces = (int)answer->changes->replaces;
    if (!answer->changes->changed) {
        terminal_print(
            stdout, LOCALIZED("%s is unchanged, at version %d.\n", "%s 没有变化，仍为第 %d 版。\n"),
            id, version);
    } else if (answer->pushed.changed) {
        terminal_print(stdout,
                       LOCALIZED("Published %s as version %d.\n", "已发布 %s 的第 %d 版。\n"), id,
                       version);
        if (replaces > 0)
            terminal_print(stdout,
                           LOCALIZED("To undo it: npuctl problem restore %s %d\n",
                                     "如需撤销：npuctl problem restore %s %d\n"),
                           id, replaces);
    } else {
        terminal_print(stdout, LOCALIZED("Nothing was published.\n", "未发布任何内容。\n"));
    }
}

/* A request that makes a version, and the pool's account of what that will change. */
struct publication {
    const char *method;
    const char *path;
    const cJSON *body;
    struct problem_changes *changes;
    struct proof *proof; /* NULL if there was no check. */
};

static int publish(const struct invocation *invocation, struct publication act,
                   struct message *error)
{
    print_changes(invocation->wants_json ? stderr : stdout, act.changes);
    fflush(stdout);
    bool is_dry_run = invocation_option(invocation, "dry-run");
    bool is_agreed = is_dry_run || invocation_option(invocation, "yes") ||
                     act.changes->differences.count == 0 ||
                     prompt_agrees(LOCALIZED("Replace it?", "确定替换吗？"));
    cleanup_record(pushed_problem) pushed =
        is_agreed && !is_dry_run ? exchange_ask(NULL, pushed_problem, act.method, act.path,
                                                cJSON_Duplicate(act.body, true), error)
                                 : pushed_problem_copy(&(struct pushed_problem){
                                       act.changes->id, act.changes->replaces, false});
    if (!pushed)
        return -1;
    struct publish_answer answer = {*pushed, act.proof, act.changes};
    invocation_show(invocation, publish_answer, &answer, print_outcome);
    return is_agreed ? STATUS_SUCCESS : STATUS_JOB_FAILED;
}

static int push(const struct invocation *invocation, struct message *error)
{
    g_autofree char *id = NULL;
    g_autoptr(cJSON) files = read_folder(invocation->arguments[0], &id, error);
    if (!files)
        return -STATUS_USAGE;
    cleanup_record(proof) proof = NULL;
    int status =
        invocation_option(invocation, "no-check") ? 0 : prove(invocation, id, files, &proof, error);
    if (proof && (status != STATUS_SUCCESS || !invocation->wants_json))
        invocation_show(invocation, proof, proof, proof_print);
    if (status == STATUS_JOB_FAILED)
        terminal_print(stderr, LOCALIZED("Nothing was published.\n", "未发布任何内容。\n"));
    if (status != STATUS_SUCCESS)
        return status;
    g_autofree char *preview = api_path("/admin/problems", id, "/changes");
    g_autofree char *path = api_path("/admin/problems", id, "");
    struct problem_folder folder = {files};
    cleanup_record(problem_changes) changes = exchange_ask(NULL, problem_changes, "POST", preview,
                                                           problem_folder_to_json(&folder), error);
    if (!changes)
        return -1;
    g_autoptr(cJSON) body =
        push_terms_to_json(&(struct push_terms){folder, {some_integer(changes->replaces)}});
    return publish(invocation, (struct publication){"PUT", path, body, changes, proof}, error);
}

static int restore(const struct invocation *invocation, struct message *error)
{
    const char *id = invocation->arguments[0];
    guint64 version;
    if (!g_ascii_string_to_unsigned(invocation->arguments[1], 10, 1, G_MAXINT, &version, NULL))
        return FAIL_USAGE(error, "\"%s\" is no version. `npuctl problem versions` lists them.",
                          "“%s”不是版本号。`npuctl problem versions` 可列出各个版本。",
                          invocation->arguments[1]);
    g_autofree char *rest = g_strdup_printf("/changes?version=%d", (int)version);
    g_autofree char *preview = api_path("/admin/problems", id, rest);
    g_autofree char *path = api_path("/admin/problems", id, "/restore");
    cleanup_record(problem_changes) changes =
        exchange_ask(NULL, problem_changes, "GET", preview, NULL, error);
    if (!changes)
        return -1;
    g_autoptr(cJSON) body = restore_terms_to_json(
        &(struct restore_terms){{(int64_t)version}, {some_integer(changes->replaces)}});
    return publish(invocation, (struct publication){"POST", path, body, changes, NULL}, error);
}

static int list_versions(const struct invocation *invocation, struct message *error)
{
    static const struct record_column COLUMNS[] = {
        COLUMN(problem_version, version, "Version", "版本"),
        COLUMN(problem_version, created_ms, "Published", "发布时间"),
        COLUMN(problem_version, author, "By", "发布者"),
        COLUMN(problem_version, author_display_name, "Name", "姓名"),
        COLUMN(problem_version, restores, "Restores", "恢复自"),
        {0},
    };
    g_autofree char *path = api_path("/admin/problems", invocation->arguments[0], "/versions");
    return exchange_tabulate(invocation, problem_version, path, COLUMNS, error);
}

static const struct option CHECK_OPTIONS[] = {
    {"seeds",
     "N",
     {"How often to grade each solution; 20 by default", "每个解答的评测次数，默认为 20"}},
    {"soc", "NAME", {"The chip, such as Ascend910B1", "芯片型号，如 Ascend910B1"}},
    {0},
};

#define REPLACING_OPTIONS                                                                                   \
    {"dry-run", NULL, {"Only show what would change", "只显示将要发生的改动"}},                             \
    {                                                                                                       \
        "yes", NULL,                                                                                        \
        {                                                                                                   \
            "Replace the version in use without asking", "不经询问，直接替换正在使用的版本" \
        }                                                                                                   \
    }

static const struct option RESTORE_OPTIONS[] = {REPLACING_OPTIONS, {0}};

static const struct option PUSH_OPTIONS[] = {
    REPLACING_OPTIONS,
    {"no-check",
     NULL,
     {"Skip `problem check`, as when only a card runs the solution",
      "跳过 `problem check`，如参考解只能在卡上运行时"}},
    {0},
};

const struct command PROBLEM_CHECK_COMMAND = {
    .name = "problem check",
    .arguments = "DIR",
    .summary = {"Prove that the solution passes, and wrong ones and guesses fail",
                "验证参考解能通过，而错误解和投机的答案不能"},
    .options = CHECK_OPTIONS,
    .run = check,
};

const struct command PROBLEM_PUSH_COMMAND = {
    .name = "problem push",
    .arguments = "DIR",
    .summary = {"Check a problem and publish its next version", "验证题目并发布新版本"},
    .options = PUSH_OPTIONS,
    .shared_options = CHECK_OPTIONS,
    .run = push,
};

const struct command PROBLEM_RESTORE_COMMAND = {
    .name = "problem restore",
    .arguments = "PROBLEM VERSION",
    .summary = {"Publish an earlier version again", "重新发布较早的版本"},
    .options = RESTORE_OPTIONS,
    .run = restore,
};

const struct command PROBLEM_VERSIONS_COMMAND = {
    .name = "problem versions",
    .arguments = "PROBLEM",
    .summary = {"List a problem's versions", "列出题目的各个版本"},
    .run = list_versions,
};
