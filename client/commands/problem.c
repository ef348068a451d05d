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
    struct proof_plan plan = {id, files, invocation_option(invocation, "soc"), (unsigned)seeds};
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

static void print_changes(FILE *stream, const cJSON *changes)
{
    const char *id = json_string(changes, "id", "");
    double replaces = json_number(changes, "replaces", 0);
    if (replaces == 0)
        terminal_print(stream, LOCALIZED("%s is a new problem.\n", "%s 是一道新题目。\n"), id);
    else if (json_is_true(changes, "changed"))
        terminal_print(stream,
                       LOCALIZED("%s is in use. This replaces its version %.0f:\n",
                                 "%s 正在使用中，此操作将替换其第 %.0f 版：\n"),
                       id, replaces);
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(changes, "differences"))
        terminal_print(stream, "  %s\n", member_localized(item, "message"));
    cJSON_ArrayForEach (item, json_member(changes, "effects"))
        terminal_print(stream, "%s\n", member_localized(item, "message"));
}

static void print_outcome(const cJSON *answer)
{
    const char *id = json_string(answer, "id", "");
    double version = json_number(answer, "version", 0);
    double replaces = json_number(json_member(answer, "changes"), "replaces", 0);
    if (!json_is_true(json_member(answer, "changes"), "changed")) {
        terminal_print(
            stdout,
            LOCALIZED("%s is unchanged, at version %.0f.\n", "%s 没有变化，仍为第 %.0f 版。\n"), id,
            version);
    } else if (json_is_true(answer, "changed")) {
        terminal_print(stdout,
                       LOCALIZED("Published %s as version %.0f.\n", "已发布 %s 的第 %.0f 版。\n"),
                       id, version);
        if (replaces > 0)
            terminal_print(stdout,
                           LOCALIZED("To undo it: npuctl problem restore %s %.0f\n",
                                     "如需撤销：npuctl problem restore %s %.0f\n"),
                           id, replaces);
    } else {
        terminal_print(stdout, LOCALIZED("Nothing was published.\n", "未发布任何内容。\n"));
    }
}

/* A request that makes a version, and the pool's account of what that will change. */
struct publication {
    const char *method;
    const char *path;
    cJSON *body;
    const cJSON *changes;
    const struct proof *proof; /* NULL if there was no check. */
};

static cJSON *describe_inaction(const cJSON *changes)
{
    cJSON *answer = cJSON_CreateObject();
    json_set_text(answer, "id", json_string(changes, "id", NULL));
    cJSON_AddNumberToObject(answer, "version", json_number(changes, "replaces", 0));
    cJSON_AddFalseToObject(answer, "changed");
    return answer;
}

static int publish(const struct invocation *invocation, struct publication act,
                   struct message *error)
{
    print_changes(invocation->wants_json ? stderr : stdout, act.changes);
    fflush(stdout);
    bool is_dry_run = invocation_option(invocation, "dry-run");
    bool is_agreed = is_dry_run || invocation_option(invocation, "yes") ||
                     cJSON_GetArraySize(json_member(act.changes, "differences")) == 0 ||
                     prompt_agrees(LOCALIZED("Replace it?", "确定替换吗？"));
    cJSON_AddNumberToObject(act.body, "replaces", json_number(act.changes, "replaces", 0));
    g_autoptr(cJSON) answer = is_agreed && !is_dry_run
                                  ? exchange_send(act.method, act.path, act.body, error)
                                  : describe_inaction(act.changes);
    if (!answer)
        return -1;
    json_set(answer, "check", proof_to_json(act.proof));
    json_set(answer, "changes", cJSON_Duplicate(act.changes, true));
    invocation_print(invocation, answer, print_outcome);
    return is_agreed ? STATUS_SUCCESS : STATUS_JOB_FAILED;
}

static int push(const struct invocation *invocation, struct message *error)
{
    g_autofree char *id = NULL;
    cJSON *files = read_folder(invocation->arguments[0], &id, error);
    if (!files)
        return -STATUS_USAGE;
    g_autoptr(cJSON) body = cJSON_CreateObject();
    json_set(body, "files", files);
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
    g_autoptr(cJSON) changes = exchange_send("POST", preview, body, error);
    return changes
               ? publish(invocation, (struct publication){"PUT", path, body, changes, proof}, error)
               : -1;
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
    g_autoptr(cJSON) changes = exchange_send("GET", preview, NULL, error);
    g_autoptr(cJSON) body = cJSON_CreateObject();
    cJSON_AddNumberToObject(body, "version", (double)version);
    return changes
               ? publish(invocation, (struct publication){"POST", path, body, changes, NULL}, error)
               : -1;
}

static int list_versions(const struct invocation *invocation, struct message *error)
{
    static const struct column COLUMNS[] = {
        {"version", {"Version", "版本"}},     {"created_at", {"Published", "发布时间"}},
        {"author", {"By", "发布者"}},         {"author_display_name", {"Name", "姓名"}},
        {"restores", {"Restores", "恢复自"}}, {0},
    };
    g_autofree char *path = api_path("/admin/problems", invocation->arguments[0], "/versions");
    return exchange_list(invocation, path, COLUMNS, error);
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
