#include "server/exams/entry.h"

#include "common/protocol/route.h"
#include "common/protocol/soc.h"
#include "server/exams/judge.h"
#include "server/exams/prospects.h"
#include "server/schedule/target.h"
#include "server/store/exams.h"
#include "server/store/workers.h"

static cJSON *find_exam(struct request *request, const char *id, int64_t viewer_id,
                        struct message *error)
{
    cJSON *exam;
    if (exams_find(request->server->db, id, viewer_id, &exam, error) == 0 && !exam)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have no exam \"%s\".", "你没有考试“%s”。",
               id);
    return exam;
}

cJSON *entry_find_exam(struct request *request, const char *id, struct message *error)
{
    return find_exam(request, id, request->user.role == ROLE_LEARNER ? request->user.id : 0, error);
}

static int read_problem(struct request *request, const cJSON *exam, struct job_options *asked,
                        struct message *error)
{
    const cJSON *problems = json_member(exam, "problems");
    if (!asked->problem && cJSON_GetArraySize(problems) == 1)
        text_set(&asked->problem, problems->child->valuestring);
    if (json_has_text(problems, asked->problem))
        return 0;
    g_autofree char *choices = json_join(problems);
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Choose one of the exam's problems: %s.",
                  "请选择此考试的题目之一：%s。", choices);
}

int entry_read_exam(struct request *request, struct job_options *asked, struct message *error)
{
    const char *id = request_parameter(request, "exam");
    if (!id)
        return 0;
    if (asked->kind != JOB_SUBMIT)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Only the kind submit takes an exam.",
                      "只有 submit 类作业接受 exam。");
    g_autoptr(cJSON) exam = find_exam(request, id, request->user.id, error);
    if (!exam || read_problem(request, exam, asked, error) < 0)
        return -1;
    if (!asked->backend)
        asked->backend = target_of(exam).backend;
    if (!asked->soc)
        text_set(&asked->soc, json_string(exam, "soc", NULL));
    return 0;
}

static bool is_attempt(const struct job_options *asked)
{
    return asked->kind == JOB_SUBMIT && !asked->practice && !asked->label;
}

static struct entrant entrant_of(const struct job_options *asked, int64_t user_id,
                                 int64_t arrived_ms)
{
    return (struct entrant){.user_id = user_id,
                            .problem = asked->problem,
                            .target = target_asked(asked),
                            .arrived_ms = arrived_ms};
}

static int explain_refusal(struct request *request, const char *id, enum outlook outlook,
                           struct message *error)
{
    struct candidate candidate = {id, request->user.id};
    g_autoptr(cJSON) exam = find_exam(request, id, 0, error);
    g_autoptr(cJSON) terms = NULL;
    if (!exam || exams_find_own_terms(request->server->db, candidate, &terms, error) < 0)
        return -1;
    switch (outlook) {
    case OUTLOOK_EARLY:
        MESSAGE_SET(error, "The exam opens at %s. You can practise at any time.",
                    "考试将于 %s 开始。你随时可以练习。", json_string(exam, "opens_at", ""));
        break;
    case OUTLOOK_LATE:
        MESSAGE_SET(error, "The exam closed at %s. An instructor can give you more time.",
                    "考试已于 %s 结束。教师可以为你延长时间。",
                    json_string(terms, "closes_at", ""));
        break;
    case OUTLOOK_OTHER_TARGET:
        MESSAGE_SET(error, "That backend or chip is not the exam's. Leave both at their defaults.",
                    "该后端或芯片不是考试指定的。请让两者都保持默认。");
        break;
    case OUTLOOK_NOT_ENTERED:
        MESSAGE_SET(error, "You are not in the exam's group.", "你不在此考试的分组中。");
        break;
    default:
        MESSAGE_SET(error, "You have no attempts left at this problem. An instructor can add some.",
                    "此题的提交次数已用完。教师可以为你增加次数。");
    }
    return request_refuse(request, MHD_HTTP_CONFLICT);
}

static bool may_count(const struct prospect *prospect)
{
    return prospect->outlook == OUTLOOK_COUNTS || prospect->outlook == OUTLOOK_MAY_COUNT;
}

int entry_check(struct request *request, const struct job_options *asked, struct message *error)
{
    const char *id = asked->exam;
    if (!id || !is_attempt(asked))
        return 0;
    struct entrant job = entrant_of(asked, request->user.id, request->arrived_ms);
    g_autofree struct prospect *prospects = prospects_list(request->server->db, &job, error);
    if (!prospects)
        return -1;
    const struct prospect *named = prospects_find(prospects, id);
    if (!named || !may_count(named))
        return explain_refusal(request, id, named ? named->outlook : OUTLOOK_NOT_ENTERED, error);
    if (request->user.role == ROLE_LEARNER && prospects_decide_cases(prospects) == CASES_PUBLIC &&
        problem_has_hidden_cases(problem_find(request->server->problems, job.problem, error)))
        return REFUSE(
            request, MHD_HTTP_CONFLICT, error,
            "Another exam of yours limits the attempts at this problem. Until you have "
            "sat it, only those attempts run the hidden cases.",
            "你的另一场考试限制了此题的提交次数。在该考试结束前，只有计入该考试的提交才会运行隐藏用例。");
    return 0;
}

/* The job's problem may turn out to be no exam's, so a backend that the pool lacks is passed over.
 */
static enum backend_kind find_exams_backend(const struct prospect *prospects,
                                            struct target_list known, struct job_options wanted)
{
    for (const struct prospect *prospect = prospects; prospect->exam_id; prospect++) {
        enum backend_kind backend;
        struct message ignored;
        wanted.backend = prospect->backend;
        if (prospect->outlook > OUTLOOK_LATE && prospect->backend &&
            target_choose_backend(known, &wanted, &backend, &ignored) == 0)
            return backend;
    }
    return BACKEND_NONE;
}

int entry_plan(struct db *db, struct new_job *job, struct message *error)
{
    if (!is_attempt(&job->asked->options))
        return 0;
    struct entrant entrant = entrant_of(&job->asked->options, job->user_id, job->arrived_ms);
    g_autofree struct prospect *prospects = prospects_list(db, &entrant, error);
    cleanup_list(target) known = {0};
    if (!prospects || workers_list_targets(db, &known, error) < 0)
        return -1;
    if (!entrant.target.backend)
        job->backend = find_exams_backend(prospects, known, job->asked->options) ?: job->backend;
    for (const struct prospect *prospect = prospects; prospect->exam_id; prospect++)
        if (entrant.problem && may_count(prospect) && prospect->closes &&
            judge_target_fits((struct target){.backend = job->backend},
                              (struct target){.backend = prospect->backend}))
            job->priority = PRIORITY_EXAM;
    return 0;
}

static const char *find_soc(const cJSON *exams, struct text_list socs)
{
    const cJSON *exam;
    cJSON_ArrayForEach (exam, exams)
        FOR_EACH (name, socs)
            if (judge_target_fits((struct target){.soc = name}, target_of(exam)))
                return soc_find(name)->name;
    return NULL;
}

int entry_take_exams_soc(struct db *db, const char *job_id, struct text_list socs,
                         struct assignment *assignment, struct message *error)
{
    const char *problem = assignment->problem ? assignment->problem->id : "";
    g_autoptr(cJSON) exams = exams_list_socs(db, job_id, problem, error);
    const char *soc = find_soc(exams, socs);
    if (soc) {
        text_set(&assignment->soc, soc);
        /* They explain the choice that this one overrules. */
        note_list_clear(&assignment->notes);
    }
    return exams ? 0 : -1;
}

static int decide_cases(struct db *db, const char *job_id, const cJSON *job, struct message *error)
{
    if (json_integer(job, "is_practice", 0))
        return CASES_PUBLIC;
    cleanup_record(job_options) options = job_options_from_json(job);
    struct entrant entrant =
        entrant_of(options, json_integer(job, "user_id", 0), json_integer(job, "created_ms", 0));
    entrant.id = job_id;
    g_autofree struct prospect *prospects = prospects_list(db, &entrant, error);
    return prospects ? (int)prospects_decide_cases(prospects) : -1;
}

int entry_guard_hidden_cases(struct server *server, const char *job_id,
                             struct assignment *assignment, struct message *error)
{
    struct problem *problem = assignment->problem;
    g_autoptr(cJSON) job = NULL;
    if (attempts_find_job(server->db, job_id, &job, error) < 0)
        return -1;
    if (!job)
        return 1;
    int cases = problem && problem_has_hidden_cases(problem)
                    ? decide_cases(server->db, job_id, job, error)
                    : CASES_ALL;
    if (cases < 0 || cases == CASES_UNDECIDED)
        return cases < 0 ? -1 : 0;
    if (cases == CASES_PUBLIC) {
        problem_drop_hidden_cases(problem);
        if (attempts_make_practice(server->db, job_id, error) < 0)
            return -1;
    }
    return judge_release_held_jobs(server, json_integer(job, "user_id", 0), error) < 0 ? -1 : 1;
}
