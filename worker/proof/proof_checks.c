#include "worker/proof/proof_checks.h"

#include <math.h>

/* Correct rounding alone can use half of a limit. */
static const double NEAR_THE_LIMIT = 0.8;

static const struct {
    const char *name, *en, *zh;
} GUESSES[] = {
    [GUESS_ZEROS] = {"zeros", "All zeros", "全零输出"},
    [GUESS_CONSTANT] = {"constant", "A constant", "常数输出"},
    [GUESS_COPY] = {"copy", "A copy of an input", "照抄输入"},
};

#define CONCLUDE(check, how, ...) ((check).outcome = (how), MESSAGE_SET(&(check).text, __VA_ARGS__))

static void add_guess(Evidence *evidence, enum guess guess, const struct job_result *result)
{
    bool passes_all = true;
    FOR_EACH (outcomes, result->guesses) {
        const bool passes[] = {[GUESS_ZEROS] = outcomes->zeros,
                               [GUESS_CONSTANT] = outcomes->constant,
                               [GUESS_COPY] = outcomes->copy};
        passes_all = passes_all && passes[guess];
        if (passes[guess] && !evidence->guesses[guess].passed_case)
            evidence->guesses[guess].passed_case = g_strdup(outcomes->case_name);
    }
    evidence->guesses[guess].was_accepted |= passes_all;
}

void evidence_add(Evidence *evidence, const struct job_result *result)
{
    for (enum guess guess = 0; guess < GUESS_COUNT; guess++)
        add_guess(evidence, guess, result);
    FOR_EACH (test_case, result->report.cases) {
        if (test_case->limit_used.value <= evidence->limit_used)
            continue;
        evidence->limit_used = test_case->limit_used.value;
        g_free(evidence->tightest_case);
        evidence->tightest_case = g_strdup(test_case->name);
    }
}

void evidence_clear(Evidence *evidence)
{
    for (enum guess guess = 0; guess < GUESS_COUNT; guess++)
        g_free(evidence->guesses[guess].passed_case);
    g_free(evidence->tightest_case);
}

/* A call that the model lacks says nothing about a case. */
static const char *find_catching_case(const struct job_result *result)
{
    FOR_EACH (test_case, result->report.cases)
        if (test_case->verdict >= VERDICT_WRONG_ANSWER &&
            test_case->verdict <= VERDICT_OUTPUT_LIMIT)
            return test_case->name;
    return NULL;
}

bool check_is_caught(const struct job_result *result)
{
    return find_catching_case(result) != NULL;
}

static void append_cause(struct check *check, const struct job_result *result)
{
    struct message start = check->text;
    message_format(check->text.en, "%s %s", start.en, result->message.en);
    message_format(check->text.zh, "%s%s", start.zh, result->message.zh);
}

struct check check_solution(struct series series)
{
    struct check check = {.name = series.part};
    if (series.last->verdict == VERDICT_ACCEPTED)
        CONCLUDE(check, CHECK_PASSED, "The solution passes under %u seeds.",
                 "参考解在 %u 个种子下均通过。", series.graded);
    else
        CONCLUDE(check, CHECK_FAILED, "The solution fails under seed %u of %u.",
                 "参考解在第 %u 个种子下未通过（共 %u 个）。", series.graded, series.seeds);
    return check;
}

struct check check_margin(const Evidence *evidence)
{
    struct check check = {.name = "margin"};
    double percent = ceil(round(evidence->limit_used * 1000) / 10);
    if (evidence->limit_used > NEAR_THE_LIMIT)
        CONCLUDE(check, CHECK_WARNING,
                 "The solution's error reaches %.0f%% of the limit in the case \"%s\", so a right "
                 "answer may fail by chance. Narrow the case's ranges, or choose another rule.",
                 "参考解的误差达到了上限的 %.0f%%（用例“%s”），正确的答案可能偶然不通过。"
                 "请缩小该用例的输入范围，或改用其他精度规则。",
                 percent, evidence->tightest_case);
    else
        CONCLUDE(check, CHECK_PASSED, "The solution's error is at most %.0f%% of the limit.",
                 "参考解的误差不超过上限的 %.0f%%。", percent);
    return check;
}

struct check check_guess(const Evidence *evidence, enum guess guess)
{
    struct check check = {.name = GUESSES[guess].name};
    const char *passed_case = evidence->guesses[guess].passed_case;
    struct message fate;
    if (evidence->guesses[guess].was_accepted) {
        check.outcome = CHECK_FAILED;
        MESSAGE_SET(&fate,
                    "would be accepted. Widen the inputs' ranges, or choose a stricter rule.",
                    "也能通过。请扩大输入范围，或改用更严格的精度规则。");
    } else if (passed_case) {
        check.outcome = CHECK_WARNING;
        MESSAGE_SET(&fate, "fails the problem, but can earn the points of the case \"%s\".",
                    "无法通过本题，但可能得到用例“%s”的分数。", passed_case);
    } else {
        check.outcome = CHECK_PASSED;
        MESSAGE_SET(&fate, "fails every case.", "无法通过任何用例。");
    }
    message_format(check.text.en, "%s %s", GUESSES[guess].en, fate.en);
    message_format(check.text.zh, "%s%s", GUESSES[guess].zh, fate.zh);
    return check;
}

struct check check_wrong(struct series series, bool replaces_a_file)
{
    struct check check = {.name = series.part};
    enum verdict verdict = series.last->verdict;
    if (verdict == VERDICT_ACCEPTED && !replaces_a_file) {
        CONCLUDE(check, CHECK_FAILED,
                 "%s is accepted, and replaces no file of the solution. Give its files the paths "
                 "that they have in solution/.",
                 "%s 通过了评测，且没有替换参考解的任何文件。其文件路径应与 solution/ 中的一致。",
                 series.part);
    } else if (verdict == VERDICT_ACCEPTED) {
        CONCLUDE(check, CHECK_FAILED,
                 "%s is accepted under seed %u of %u. Add a case that shows its mistake, or choose "
                 "a stricter rule.",
                 "%s 在第 %u 个种子下通过了评测（共 %u 个）。"
                 "请增加能暴露其错误的用例，或改用更严格的精度规则。",
                 series.part, series.graded, series.seeds);
    } else if (check_is_caught(series.last)) {
        CONCLUDE(check, CHECK_PASSED, "%s fails under %u seeds, as in the case \"%s\".",
                 "%s 在 %u 个种子下均未通过，如用例“%s”。", series.part, series.graded,
                 find_catching_case(series.last));
    } else if (verdict == VERDICT_SYSTEM_ERROR) {
        CONCLUDE(check, CHECK_FAILED, "%s could not be graded.", "无法评测 %s。", series.part);
        append_cause(&check, series.last);
    } else {
        CONCLUDE(check, CHECK_WARNING,
                 "%s does not build or run, which proves nothing about the cases.",
                 "%s 无法编译或运行，不能说明用例是否有效。", series.part);
        append_cause(&check, series.last);
    }
    return check;
}

struct check check_without_wrong(void)
{
    struct check check = {.name = "wrong"};
    CONCLUDE(check, CHECK_WARNING,
             "No wrong solution shows that the cases catch mistakes. For each, make a folder "
             "wrong/NAME/ with the solution's files that it changes.",
             "没有错误解，无法证明用例能发现错误。"
             "请为每个错误解建立文件夹 wrong/名称/，放入与参考解不同的文件。");
    return check;
}

struct check check_starter(const struct job_result *result)
{
    struct check check = {.name = "starter"};
    if (result->verdict == VERDICT_ACCEPTED) {
        CONCLUDE(check, CHECK_FAILED, "The starter is accepted as it is.",
                 "初始工程无需修改即可通过。");
    } else if (result->report.cases.count > 0) {
        CONCLUDE(check, CHECK_PASSED, "The starter builds, and does not pass.",
                 "初始工程可以编译，且不能通过。");
    } else {
        CONCLUDE(check, CHECK_WARNING, "The starter does not run.", "初始工程无法运行。");
        append_cause(&check, result);
    }
    return check;
}
