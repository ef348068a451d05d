#include "server/exams/report.h"

#include "server/exams/prospects.h"
#include "server/store/jobs.h"

static const struct {
    const char *state, *en, *zh;
} EXPLANATIONS[] = {
    {"pending", "It is entered. Whether it counts is known once it and your older jobs have ended.",
     "已登记。此作业及你更早的作业结束后，即可确定是否计入成绩。"},
    {"counted", "It counts.", "已计入成绩。"},
    {"free", "It used no attempt.", "未消耗提交次数。"},
    {"early", "It does not count: the exam had not opened.", "不计入成绩：提交时考试尚未开始。"},
    {"late", "It does not count: the exam had closed.", "不计入成绩：提交时考试已结束。"},
    {"other_target", "It does not count: it ran on another backend or chip than the exam's.",
     "不计入成绩：使用的后端或芯片不是考试指定的。"},
    {"over_limit", "It does not count: you had no attempts left.", "不计入成绩：提交次数已用完。"},
};

static int explain(struct db *db, struct candidate candidate, const cJSON *attempt,
                   struct message *text, struct message *error)
{
    const char *state = json_string(attempt, "state", "");
    int allowed = (int)json_integer(attempt, "allowed", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(EXPLANATIONS); i++) {
        if (g_str_equal(state, EXPLANATIONS[i].state)) {
            message_format(text->en, "%s", EXPLANATIONS[i].en);
            message_format(text->zh, "%s", EXPLANATIONS[i].zh);
        }
    }
    if (!g_str_equal(state, "counted"))
        return 0;
    int older = allowed ? (int)attempts_count_older(db, candidate, attempt, error) : 0;
    if (older < 0)
        return -1;
    /* "It counts" reads as good news. */
    bool has_scored = json_number(attempt, "score", 0) > 0;
    if (allowed && has_scored)
        MESSAGE_SET(text, "It counts, as attempt %d of %d.",
                    "已计入成绩：第 %d 次提交，共 %d 次机会。", older + 1, allowed);
    else if (allowed)
        MESSAGE_SET(text, "It used attempt %d of %d, and scored 0.",
                    "已消耗第 %d 次提交（共 %d 次机会），得 0 分。", older + 1, allowed);
    else if (!has_scored)
        MESSAGE_SET(text, "It scored 0.", "本次提交得 0 分。");
    return 0;
}

/* An entered job is a practice run only because its hidden cases were kept from it. */
static void explain_practice(struct message *text)
{
    struct message first = *text;
    message_format(text->en,
                   "%s Only the public cases were run, since an exam limits the attempts at the "
                   "hidden ones.",
                   first.en);
    message_format(text->zh, "%s考试限制了隐藏用例的提交次数，因此只运行了公开用例。", first.zh);
}

/* Returns 1 if cancelling the job now would use one of a limited number of attempts. */
static int is_at_stake(struct db *db, const cJSON *job, const cJSON *attempt, struct message *error)
{
    if (!json_integer(attempt, "is_running_cases", 0) || !json_integer(attempt, "allowed", 0) ||
        json_is_true(job, "practice"))
        return 0;
    struct entrant entrant = {json_string(job, "id", ""), json_integer(attempt, "user_id", 0),
                              json_string(job, "problem", ""), target_of(job),
                              json_integer(attempt, "created_ms", 0)};
    g_autofree struct prospect *prospects = prospects_list(db, &entrant, error);
    if (!prospects)
        return -1;
    const struct prospect *own = prospects_find(prospects, json_string(attempt, "exam", ""));
    return own && own->outlook >= OUTLOOK_TAKEN;
}

static cJSON *describe_attempt(struct db *db, const cJSON *job, const cJSON *attempt,
                               struct message *error)
{
    static const char *const COPIED[] = {"exam", "title", "title_zh", "state", "certificate"};
    struct candidate candidate = attempts_candidate_of(attempt);
    struct message text = {0};
    int cancel_spends = is_at_stake(db, job, attempt, error);
    if (cancel_spends < 0 || explain(db, candidate, attempt, &text, error) < 0)
        return NULL;
    if (json_is_true(job, "practice") && g_str_equal(json_string(job, "state", ""), "finished"))
        explain_practice(&text);
    cJSON *description = cJSON_CreateObject();
    for (size_t i = 0; i < G_N_ELEMENTS(COPIED); i++)
        json_set_text(description, COPIED[i], json_string(attempt, COPIED[i], NULL));
    message_add_to_json(description, "message", &text);
    cJSON_AddBoolToObject(description, "cancel_spends", cancel_spends);
    return description;
}

static void add_demand(cJSON *demands, const char *name, bool was_reached, bool was_met,
                       const struct message *text)
{
    cJSON *demand = cJSON_CreateObject();
    json_set_text(demand, "name", name);
    json_set_text(demand, "state", !was_reached ? "not_reached" : was_met ? "passed" : "failed");
    message_add_to_json(demand, "message", text);
    cJSON_AddItemToArray(demands, demand);
}

/*
 * One launch decides the last two: the aclnn call starts the kernel on recorded tiling data, with
 * none of the learner's host code. So they differ only where the tiling fails.
 */
static int add_demands(cJSON *demands, const cJSON *job)
{
    static const struct message BUILD = {"Host and kernel code build",
                                         "Host 与 Kernel 代码编译通过"};
    static const struct message KERNEL = {"The launched kernel is right", "核函数运行结果正确"};
    static const struct message ACLNN = {"It passes through aclnn", "aclnn 调用结果正确"};
    const char *verdict = json_string(job, "verdict", "");
    bool is_accepted = g_str_equal(verdict, "accepted");
    bool failed_to_build = g_str_equal(verdict, "compile_error");
    cleanup_record(job_report) report = job_report_from_json(job);
    bool tiled = false, launched = false;
    FOR_EACH (stage, report->stages)
        tiled |= stage->name == STAGE_TILE && !failed_to_build;
    FOR_EACH (test_case, report->cases)
        launched |= test_case->blocks.value > 0;
    bool was_built = is_accepted || tiled;
    bool was_judged = !json_string(job, "stopped_by", NULL) && !g_str_equal(verdict, "cancelled") &&
                      !g_str_equal(verdict, "system_error") && !g_str_equal(verdict, "unsupported");
    bool was_launched = is_accepted || launched;

    add_demand(demands, "build", was_built || failed_to_build, was_built, &BUILD);
    add_demand(demands, "kernel", was_judged && was_launched, is_accepted, &KERNEL);
    add_demand(demands, "aclnn", was_judged && was_built, is_accepted, &ACLNN);
    return 0;
}

static int add_exams(struct db *db, cJSON *job, struct message *error)
{
    g_autoptr(cJSON) attempts = attempts_of_job(db, json_string(job, "id", ""), error);
    if (!attempts)
        return -1;
    cJSON *descriptions = cJSON_AddArrayToObject(job, "attempts");
    const cJSON *attempt;
    cJSON_ArrayForEach (attempt, attempts) {
        cJSON *description = describe_attempt(db, job, attempt, error);
        if (!description)
            return -1;
        cJSON_AddItemToArray(descriptions, description);
    }
    cJSON *demands = cJSON_AddArrayToObject(job, "demands");
    return attempts->child && g_str_equal(json_string(job, "state", ""), "finished") &&
                   !json_is_true(job, "practice")
               ? add_demands(demands, job)
               : 0;
}

int report_add_exams(struct db *db, struct job_document *document, struct message *error)
{
    g_autoptr(cJSON) job = job_document_to_json(document);
    cJSON_DeleteItemFromObject(job, "attempts");
    cJSON_DeleteItemFromObject(job, "demands");
    int status = add_exams(db, job, error);
    record_replace(job_document_type(), document, job_document_from_json(job));
    return status;
}

int report_check_free_cancel(const struct job_document *document, struct message *error)
{
    g_autoptr(cJSON) job = job_document_to_json(document);
    const cJSON *attempt;
    cJSON_ArrayForEach (attempt, json_member(job, "attempts")) {
        if (!json_is_true(attempt, "cancel_spends"))
            continue;
        message_format(error->en,
                       "The job has begun to run its cases, so cancelling it uses an attempt at "
                       "\"%s\" and scores 0.",
                       json_string(attempt, "title", ""));
        message_format(error->zh, "作业已开始运行用例，取消会消耗“%s”的一次提交机会，且得 0 分。",
                       json_string(attempt, "title_zh", ""));
        return -1;
    }
    return 0;
}
