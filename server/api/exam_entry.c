#include "server/api/exam_entry.h"

#include "server/api/exams.h"
#include "server/exams/prospects.h"
#include "server/store/exams.h"

int exam_entry_read(struct request *request, struct job_options *asked, struct message *error)
{
    if (!asked->exam)
        return 0;
    if (asked->kind != JOB_SUBMIT)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Only the kind submit takes an exam.",
                      "只有 submit 类作业接受 exam。");
    cleanup_record(exam) exam = api_find_own_exam(request, asked->exam, request->user.id, error);
    if (!exam)
        return -1;
    struct text_list problems = exam->terms.problems;
    if (!asked->problem && problems.count == 1)
        text_set(&asked->problem, problems.items[0]);
    if (!asked->soc)
        text_set(&asked->soc, exam->terms.soc);
    asked->backend = asked->backend ?: backend_kind_find(exam->terms.backend);
    if (asked->problem && text_list_has(problems, asked->problem))
        return 0;
    g_autofree char *choices = text_list_join(problems);
    return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Choose one of the exam's problems: %s.",
                  "请选择此考试的题目之一：%s。", choices);
}

static int explain_refusal(struct request *request, const char *id, enum outlook outlook,
                           struct message *error)
{
    struct candidate candidate = {id, request->user.id};
    cleanup_record(exam) exam = api_find_own_exam(request, id, 0, error);
    cleanup_record(standing) own = NULL;
    if (!exam || exams_find_own_terms(request->server->db, candidate, &own, error) < 0)
        return -1;
    g_autofree char *opens_at = time_print(exam->terms.opens_ms.value);
    g_autofree char *closes_at = time_print(own->closes_ms.value);
    switch (outlook) {
    case OUTLOOK_EARLY:
        MESSAGE_SET(error, "The exam opens at %s. You can practise at any time.",
                    "考试将于 %s 开始。你随时可以练习。", opens_at);
        break;
    case OUTLOOK_LATE:
        MESSAGE_SET(error, "The exam closed at %s. An instructor can give you more time.",
                    "考试已于 %s 结束。教师可以为你延长时间。", closes_at);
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

int exam_entry_check(struct request *request, const struct job_options *asked,
                     struct message *error)
{
    const char *id = asked->exam;
    if (!id || !prospects_apply_to(asked))
        return 0;
    struct entered_job job = prospects_job_of(asked, request->user.id, request->arrived_ms);
    g_autofree struct prospect *prospects = prospects_list(request->server->db, &job, error);
    if (!prospects)
        return -1;
    const struct prospect *named = prospects_find(prospects, id);
    if (!named || !prospect_may_count(named))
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
