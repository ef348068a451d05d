/* Proving and publishing a problem's folder. */
#include <math.h>

#include "client/exchange.h"
#include "client/interrupt.h"
#include "client/proof.h"
#include "client/report.h"
#include "common/problem.h"

enum {
    DEFAULT_SEEDS = 20,
    MOST_SEEDS = 10000,
};

static void print_proof(const cJSON *proof)
{
    if (cJSON_IsObject(json_member(proof, "job")))
        report_print(json_member(proof, "job"));
    const cJSON *check;
    cJSON_ArrayForEach (check, json_member(proof, "checks")) {
        const char *outcome = json_string(check, "outcome", "");
        if (g_str_equal(outcome, "passed"))
            terminal_print_colored(stdout, COLOR_GREEN, LOCALIZED("ok     ", "通过"));
        else if (g_str_equal(outcome, "warning"))
            terminal_print_colored(stdout, COLOR_YELLOW, LOCALIZED("warning", "警告"));
        else
            terminal_print_colored(stdout, COLOR_RED, LOCALIZED("failed ", "失败"));
        terminal_print(stdout, "  %s\n", member_localized(check, "message"));
    }
}

static int read_plan(const struct invocation *invocation, const cJSON *problem,
                     struct proof_plan *plan, struct message *error)
{
    double seeds = DEFAULT_SEEDS;
    if (!problem || invocation_positive_number(invocation, "seeds", &seeds, error) < 0)
        return -STATUS_USAGE;
    if (seeds != floor(seeds) || seeds > MOST_SEEDS)
        return FAIL_USAGE(error, "--seeds is a whole number up to %d.",
                          "--seeds 应为不超过 %d 的整数。", MOST_SEEDS);
    *plan = (struct proof_plan){invocation->arguments[0], json_string(problem, "id", ""),
                                invocation_option(invocation, "soc"), (unsigned)seeds,
                                json_is_true(problem, "copy_is_right")};
    interrupt_catch();
    return 0;
}

static int check(const struct invocation *invocation, struct message *error)
{
    g_autoptr(cJSON) problem = problem_load(invocation->arguments[0], error);
    struct proof_plan plan;
    if (read_plan(invocation, problem, &plan, error) < 0)
        return -STATUS_USAGE;
    g_autoptr(cJSON) proof = proof_run(&plan, error);
    if (!proof)
        return -1;
    invocation_print(invocation, proof, print_proof);
    return json_is_true(proof, "passed") ? STATUS_SUCCESS : STATUS_JOB_FAILED;
}

static void print_push(const cJSON *answer)
{
    print_proof(json_member(answer, "check"));
    terminal_print(
        stdout,
        json_is_true(answer, "changed")
            ? LOCALIZED("Published %s as version %.0f.\n", "已发布 %s 的第 %.0f 版。\n")
            : LOCALIZED("%s is unchanged, at version %.0f.\n", "%s 没有变化，仍为第 %.0f 版。\n"),
        json_string(answer, "id", ""), json_number(answer, "version", 0));
}

static int push(const struct invocation *invocation, struct message *error)
{
    const char *folder = invocation->arguments[0];
    g_autoptr(cJSON) body = cJSON_CreateObject();
    cJSON *files = problem_read_files(folder, error);
    cJSON_AddItemToObject(body, "files", files);
    g_autoptr(cJSON) problem = files ? problem_parse(folder, files, error) : NULL;
    struct proof_plan plan;
    if (read_plan(invocation, problem, &plan, error) < 0)
        return -STATUS_USAGE;
    g_autoptr(cJSON) proof =
        invocation_option(invocation, "no-check") ? cJSON_CreateNull() : proof_run(&plan, error);
    if (!proof)
        return -1;
    if (cJSON_IsFalse(json_member(proof, "passed"))) {
        invocation_print(invocation, proof, print_proof);
        terminal_print(stderr, LOCALIZED("Nothing was published.\n", "未发布任何内容。\n"));
        return STATUS_JOB_FAILED;
    }
    g_autofree char *path = api_path("/admin/problems", plan.id, "");
    g_autoptr(cJSON) answer = exchange_send("PUT", path, body, error);
    if (!answer)
        return -1;
    json_set(answer, "check", g_steal_pointer(&proof));
    invocation_print(invocation, answer, print_push);
    return STATUS_SUCCESS;
}

static int list_versions(const struct invocation *invocation, struct message *error)
{
    static const struct column COLUMNS[] = {
        {"version", {"Version", "版本"}},
        {"created_at", {"Published", "发布时间"}},
        {"author", {"By", "发布者"}},
        {0},
    };
    g_autofree char *path = api_path("/admin/problems", invocation->arguments[0], "/versions");
    return exchange_list(invocation, path, COLUMNS, error);
}

static const struct option CHECK_OPTIONS[] = {
    {"seeds",
     "N",
     {"How often to grade the solution; 20 by default", "参考解的评测次数，默认为 20"}},
    {"soc", "NAME", {"The chip, such as Ascend910B1", "芯片型号，如 Ascend910B1"}},
    {0},
};

static const struct option PUSH_OPTIONS[] = {
    {"no-check",
     NULL,
     {"Skip `problem check`, as when only a card runs the solution",
      "跳过 `problem check`，如参考解只能在卡上运行时"}},
    {0},
};

const struct command PROBLEM_CHECK_COMMAND = {
    .name = "problem check",
    .arguments = "DIR",
    .summary = {"Prove that the solution passes and that guesses fail",
                "验证参考解能通过，而投机的答案不能"},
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

const struct command PROBLEM_VERSIONS_COMMAND = {
    .name = "problem versions",
    .arguments = "PROBLEM",
    .summary = {"List a problem's versions", "列出题目的各个版本"},
    .run = list_versions,
};
