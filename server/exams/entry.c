#include "server/exams/entry.h"

#include "common/route.h"
#include "common/soc.h"
#include "server/exams/judge.h"
#include "server/exams/standing.h"
#include "server/store/exams.h"
#include "server/store/workers.h"
#include "server/target.h"

static cJSON *find_exam(struct request *request, const char *id, int64_t viewer_id,
                        struct message *error)
{
    cJSON *exam;
    if (exams_find(request->server->db, id, viewer_id, &exam, error) == 0 && !exam)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error,
               "You have no exam named \"%s\". `npuctl exams` lists yours.",
               "你没有名为“%s”的考试。`npuctl exams` 可列出你的考试。", id);
    return exam;
}

cJSON *entry_find_exam(struct request *request, const char *id, struct message *error)
{
    return find_exam(request, id, request->user.role == ROLE_LEARNER ? request->user.id : 0, error);
}

static int read_problem(struct request *request, const cJSON *exam, cJSON *asked,
                        struct message *error)
{
    const cJSON *problems = json_member(exam, "problems");
    if (!json_string(asked, "problem", NULL) && cJSON_GetArraySize(problems) == 1)
        json_set_text(asked, "problem", problems->child->valuestring);
    if (json_has_text(problems, json_string(asked, "problem", "")))
        return 0;
    g_autofree char *choices = json_join(problems);
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                  "Choose one of the exam's problems with --problem: %s.",
                  "请用 --problem 选择此考试的题目之一：%s。", choices);
}

int entry_read_exam(struct request *request, cJSON *asked, struct message *error)
{
    const char *id = request_parameter(request, "exam");
    if (!id)
        return 0;
    if (!route_is_graded(asked))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Only the kind submit takes an exam.",
                      "只有 submit 类作业接受 exam。");
    g_autoptr(cJSON) exam = find_exam(request, id, request->user.id, error);
    if (!exam || read_problem(request, exam, asked, error) < 0)
        return -1;
    json_set_text(asked, "exam", id);
    if (!json_string(asked, "backend", NULL))
        json_set_text(asked, "backend", json_string(exam, "backend", NULL));
    if (!json_string(asked, "soc", NULL))
        json_set_text(asked, "soc", json_string(exam, "soc", NULL));
    return 0;
}

static bool is_attempt(const cJSON *asked)
{
    return route_is_graded(asked) && !json_is_true(asked, "practice") &&
           !json_string(asked, "label", NULL);
}

static bool has_spent_attempts(const cJSON *standing, const char *id)
{
    const cJSON *problem;
    cJSON_ArrayForEach (problem, json_member(standing, "problems"))
        if (g_str_equal(json_string(problem, "problem", ""), id))
            return json_integer(problem, "attempts_left", 1) == 0;
    return false;
}

static int explain_refusal(struct request *request, const cJSON *exam, const cJSON *asked,
                           struct message *error)
{
    struct candidate candidate = {json_string(exam, "id", ""), request->user.id};
    g_autoptr(cJSON) standing = standing_describe(request->server->db, candidate, error);
    if (!standing)
        return -1;
    const char *state = json_string(standing, "state", "");
    if (g_str_equal(state, "upcoming"))
        MESSAGE_SET(error, "The exam opens at %s. --practice works at any time.",
                    "考试将于 %s 开始。--practice 随时可用。", json_string(exam, "opens_at", ""));
    else if (g_str_equal(state, "closed"))
        MESSAGE_SET(error, "The exam closed at %s. An instructor can give you more time.",
                    "考试已于 %s 结束。教师可以为你延长时间。",
                    json_string(standing, "closes_at", ""));
    else if (has_spent_attempts(standing, json_string(asked, "problem", "")))
        MESSAGE_SET(error, "You have no attempts left at this problem. An instructor can add some.",
                    "此题的提交次数已用完。教师可以为你增加次数。");
    else if (!judge_target_fits(target_of(asked), target_of(exam)))
        MESSAGE_SET(error, "That backend or chip is not the exam's. Leave out --backend and --soc.",
                    "该后端或芯片不是考试指定的。请去掉 --backend 和 --soc。");
    else
        MESSAGE_SET(error, "You are not in the exam's group.", "你不在此考试的用户组中。");
    return request_refuse(request, MHD_HTTP_CONFLICT);
}

int entry_check(struct request *request, const cJSON *asked, struct message *error)
{
    const char *id = json_string(asked, "exam", NULL);
    if (!id || !is_attempt(asked))
        return 0;
    g_autoptr(cJSON) chances = exams_list_chances(request->server->db, request->user.id,
                                                  json_string(asked, "problem", NULL), error);
    if (!chances)
        return -1;
    const cJSON *chance;
    cJSON_ArrayForEach (chance, chances)
        if (g_str_equal(json_string(chance, "id", ""), id) &&
            judge_target_fits(target_of(asked), target_of(chance)))
            return 0;
    g_autoptr(cJSON) exam = find_exam(request, id, 0, error);
    return exam ? explain_refusal(request, exam, asked, error) : -1;
}

/* The job's problem may turn out to be no exam's, so a backend that the pool lacks is passed over.
 */
static const char *find_exams_backend(const cJSON *chances, const cJSON *known, const cJSON *asked)
{
    g_autoptr(cJSON) wanted = cJSON_Duplicate(asked, true);
    const cJSON *chance;
    cJSON_ArrayForEach (chance, chances) {
        const char *backend;
        struct message ignored;
        json_set_text(wanted, "backend", target_of(chance).backend);
        if (target_of(chance).backend &&
            target_choose_backend(known, wanted, &backend, &ignored) == 0)
            return g_intern_string(backend);
    }
    return NULL;
}

int entry_plan(struct db *db, struct new_job *job, struct message *error)
{
    if (!is_attempt(job->asked))
        return 0;
    g_autoptr(cJSON) chances =
        exams_list_chances(db, job->user_id, json_string(job->asked, "problem", NULL), error);
    g_autoptr(cJSON) known = chances ? workers_targets(db, error) : NULL;
    if (!known)
        return -1;
    struct target target = target_of(job->asked);
    if (!target.backend)
        job->backend = find_exams_backend(chances, known, job->asked) ?: job->backend;
    target.backend = job->backend;
    const cJSON *chance;
    cJSON_ArrayForEach (chance, chances)
        if (cJSON_IsNumber(json_member(chance, "closes_ms")) &&
            judge_target_fits(target, target_of(chance)))
            job->priority = PRIORITY_EXAM;
    return 0;
}

static const char *find_soc(const cJSON *exams, const cJSON *socs)
{
    const cJSON *exam, *name;
    cJSON_ArrayForEach (exam, exams)
        cJSON_ArrayForEach (name, socs)
            if (judge_target_fits((struct target){.soc = name->valuestring}, target_of(exam)))
                return soc_find(name->valuestring)->name;
    return NULL;
}

int entry_take_exams_soc(struct db *db, const char *job_id, const cJSON *socs, cJSON *assignment,
                         struct message *error)
{
    const char *problem = json_string(json_member(assignment, "problem"), "id", "");
    g_autoptr(cJSON) exams = exams_list_socs(db, job_id, problem, error);
    const char *soc = find_soc(exams, socs);
    if (soc) {
        json_set_text(assignment, "soc", soc);
        /* They explain the choice that this one overrules. */
        json_set(assignment, "notes", cJSON_CreateArray());
    }
    return exams ? 0 : -1;
}
