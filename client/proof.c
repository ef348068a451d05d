#include "client/proof.h"

#include "client/local.h"
#include "client/pack.h"
#include "client/progress_bar.h"
#include "common/cleanup.h"

static const struct {
    const char *name;
    struct phrase answer;
} GUESSES[] = {
    {"zeros", {"All zeros", "全零输出"}},
    {"constant", {"A constant", "常数输出"}},
    {"copy", {"A copy of an input", "照抄输入"}},
};

/* What one guess achieved, over all seeds. */
struct luck {
    bool was_accepted;
    char *passed_case;
};

static void add_check(cJSON *proof, const char *name, const char *outcome,
                      const struct message *text)
{
    cJSON *check = cJSON_CreateObject();
    json_set_text(check, "name", name);
    json_set_text(check, "outcome", outcome);
    message_add_to_json(check, "message", text);
    cJSON_AddItemToArray(json_member(proof, "checks"), check);
    if (g_str_equal(outcome, "failed"))
        json_set(proof, "passed", cJSON_CreateFalse());
}

static cJSON *grade_part(const struct proof_plan *plan, const char *part, struct message *error)
{
    g_autofree char *path = g_build_filename(plan->folder, part, NULL);
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "problem", plan->id);
    json_set_text(request, "problem_folder", plan->folder);
    json_set_text(request, "soc", plan->soc);
    cJSON_AddTrueToObject(request, "guesses");
    cleanup_fd int archive_fd = pack_open(path, error);
    return archive_fd < 0 ? NULL : local_run_quietly(request, archive_fd, error);
}

static bool is_accepted(const cJSON *job)
{
    return g_str_equal(json_string(job, "verdict", ""), "accepted");
}

static void note_luck(struct luck *luck, const char *guess, const cJSON *job)
{
    bool passes_all = true;
    const cJSON *outcomes;
    cJSON_ArrayForEach (outcomes, json_member(job, "guesses")) {
        passes_all = passes_all && json_is_true(outcomes, guess);
        if (json_is_true(outcomes, guess) && !luck->passed_case)
            luck->passed_case = g_strdup(outcomes->string);
    }
    luck->was_accepted |= passes_all;
}

static void judge_guess(cJSON *proof, size_t index, const struct luck *luck)
{
    const struct phrase *answer = &GUESSES[index].answer;
    struct message text;
    if (luck->was_accepted) {
        message_format(text.en,
                       "%s would be accepted. Widen the inputs' ranges, or choose a stricter rule.",
                       answer->en);
        message_format(text.zh, "%s也能通过。请扩大输入范围，或改用更严格的精度规则。", answer->zh);
    } else if (luck->passed_case) {
        message_format(text.en, "%s fails the problem, but can earn the points of the case \"%s\".",
                       answer->en, luck->passed_case);
        message_format(text.zh, "%s无法通过本题，但可能得到用例“%s”的分数。", answer->zh,
                       luck->passed_case);
    } else {
        message_format(text.en, "%s fails every case.", answer->en);
        message_format(text.zh, "%s无法通过任何用例。", answer->zh);
    }
    add_check(proof, GUESSES[index].name,
              luck->was_accepted  ? "failed"
              : luck->passed_case ? "warning"
                                  : "passed",
              &text);
}

/* Returns how many seeds the solution passed before it failed one, which then is the proof's job.
 */
static int try_seeds(const struct proof_plan *plan, cJSON *proof, struct luck *lucks,
                     struct message *error)
{
    for (unsigned passed = 0; passed < plan->seeds; passed++) {
        progress_bar_draw(passed, plan->seeds, LOCALIZED("seeds", "个种子"));
        g_autoptr(cJSON) job = grade_part(plan, "solution", error);
        if (!job)
            return -1;
        if (!is_accepted(job)) {
            json_set(proof, "job", g_steal_pointer(&job));
            return (int)passed;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(GUESSES); i++)
            note_luck(&lucks[i], GUESSES[i].name, job);
    }
    return (int)plan->seeds;
}

static int check_solution(const struct proof_plan *plan, cJSON *proof, struct message *error)
{
    struct luck lucks[G_N_ELEMENTS(GUESSES)] = {0};
    int passed = try_seeds(plan, proof, lucks, error);
    progress_bar_erase();
    bool passes = passed == (int)plan->seeds;
    struct message text;
    if (passes)
        MESSAGE_SET(&text, "The solution passes under %d seeds.", "参考解在 %d 个种子下均通过。",
                    passed);
    else
        MESSAGE_SET(&text, "The solution fails under seed %d of %u.",
                    "参考解在第 %d 个种子下未通过（共 %u 个）。", passed + 1, plan->seeds);
    add_check(proof, "solution", passes ? "passed" : "failed", &text);
    for (size_t i = 0; i < G_N_ELEMENTS(GUESSES); i++) {
        if (passes && !(plan->copy_is_right && g_str_equal(GUESSES[i].name, "copy")))
            judge_guess(proof, i, &lucks[i]);
        g_free(lucks[i].passed_case);
    }
    return passed < 0 ? -1 : 0;
}

static int check_starter(const struct proof_plan *plan, cJSON *proof, struct message *error)
{
    g_autoptr(cJSON) job = grade_part(plan, "starter", error);
    if (!job)
        return -1;
    struct message text;
    bool has_run = cJSON_GetArraySize(json_member(job, "cases")) > 0;
    if (is_accepted(job)) {
        MESSAGE_SET(&text, "The starter is accepted as it is.", "初始工程无需修改即可通过。");
    } else if (has_run) {
        MESSAGE_SET(&text, "The starter builds, and does not pass.",
                    "初始工程可以编译，且不能通过。");
    } else {
        message_format(text.en, "The starter does not run: %s", json_string(job, "message", ""));
        message_format(text.zh, "初始工程无法运行：%s", json_string(job, "message_zh", ""));
    }
    add_check(proof, "starter",
              is_accepted(job) ? "failed"
              : has_run        ? "passed"
                               : "warning",
              &text);
    return 0;
}

cJSON *proof_run(const struct proof_plan *plan, struct message *error)
{
    g_autoptr(cJSON) proof = cJSON_CreateObject();
    json_set_text(proof, "problem", plan->id);
    cJSON_AddTrueToObject(proof, "passed");
    cJSON_AddNumberToObject(proof, "seeds", plan->seeds);
    cJSON_AddArrayToObject(proof, "checks");
    cJSON_AddNullToObject(proof, "job");
    if (check_solution(plan, proof, error) < 0 ||
        (json_is_true(proof, "passed") && check_starter(plan, proof, error) < 0))
        return NULL;
    return g_steal_pointer(&proof);
}
