#include "server/api/exams.h"

#include "server/api/api.h"
#include "server/api/exam_changes.h"
#include "server/api/exam_terms.h"
#include "server/exams/standing.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/store/exams.h"

static int64_t viewer_of(const struct request *request)
{
    return request->user.role == ROLE_LEARNER ? request->user.id : 0;
}

struct exam *api_find_own_exam(struct request *request, const char *id, int64_t user_id,
                               struct message *error)
{
    struct exam *exam;
    if (exams_find(request->server->db, id, user_id, &exam, error) == 0 && !exam)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have no exam \"%s\".", "你没有考试“%s”。",
               id);
    return exam;
}

struct exam *api_find_exam(struct request *request, const char *id, struct message *error)
{
    return api_find_own_exam(request, id, viewer_of(request), error);
}

static struct own_exam *with_standing(struct request *request, const struct exam *exam,
                                      struct message *error)
{
    struct candidate candidate = {exam->terms.id, request->user.id};
    cleanup_record(standing) standing = standing_read(request->server->db, candidate, error);
    return standing ? own_exam_copy(&(struct own_exam){*exam, standing}) : NULL;
}

int api_list_exams(struct request *request, struct message *error)
{
    cleanup_list(exam) exams = {0};
    cleanup_list(own_exam) items = {0};
    if (exams_list(request->server->db, viewer_of(request), &exams, error) < 0)
        return -1;
    FOR_EACH (exam, exams) {
        struct own_exam *item = with_standing(request, exam, error);
        if (!item)
            return -1;
        LIST_ADD(items, item);
    }
    return respond_list(request, own_exam, items);
}

int api_get_exam(struct request *request, struct message *error)
{
    cleanup_record(exam) exam = api_find_exam(request, request->id, error);
    cleanup_record(own_exam) own = exam ? with_standing(request, exam, error) : NULL;
    return own ? respond_record(request, MHD_HTTP_OK, own_exam, own) : -1;
}

static struct planned_change *plan(struct candidate subject, cJSON *before, cJSON *after)
{
    struct planned_change *change =
        planned_change_copy(&(struct planned_change){.subject = subject});
    change->terms = (struct transition){before, after};
    return change;
}

static int respond_exam(struct request *request, struct message *error)
{
    const struct planned_change *change = request->state;
    cleanup_record(exam) exam = api_find_exam(request, change->subject.exam_id, error);
    unsigned status = change->terms.before ? MHD_HTTP_OK : MHD_HTTP_CREATED;
    return exam ? respond_record(request, status, exam, exam) : -1;
}

static int check_new_id(struct request *request, const char *id, struct message *error)
{
    if (!g_regex_match_simple("^[a-z0-9][a-z0-9._-]{0,63}\\z", id, 0, 0))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "An exam's id has up to 64 of a-z, 0-9, \".\", \"_\" and \"-\", as in "
                      "camp-2030. Its title may be any text.",
                      "考试标识由最多 64 个 a-z、0-9、“.”、“_”、“-”组成，如 "
                      "camp-2030。标题可以是任意文字。");
    cleanup_record(exam) namesake = NULL;
    int status = exams_find(request->server->db, id, 0, &namesake, error);
    if (namesake)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "There is already an exam named \"%s\".",
                      "考试“%s”已存在。", id);
    return status;
}

static struct planned_change *read_new_exam(struct request *request, struct message *error)
{
    cleanup_record(exam_terms) terms = exam_terms_copy(request_body(request, exam_terms));
    if (check_new_id(request, terms->id, error) < 0 || exam_terms_read(request, terms, error) < 0)
        return NULL;
    return plan((struct candidate){.exam_id = terms->id}, NULL, exam_terms_to_json(terms));
}

int api_add_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_new_exam, respond_exam, error);
}

static struct planned_change *read_new_terms(struct request *request, struct message *error)
{
    cleanup_record(exam) exam = api_find_exam(request, request->id, error);
    cleanup_record(exam_terms) terms = exam ? exam_terms_copy(&exam->terms) : NULL;
    if (!terms || exam_terms_read(request, terms, error) < 0)
        return NULL;
    return plan((struct candidate){.exam_id = terms->id}, exam_terms_to_json(&exam->terms),
                exam_terms_to_json(terms));
}

int api_change_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_new_terms, respond_exam, error);
}

static struct planned_change *read_removal(struct request *request, struct message *error)
{
    cleanup_record(exam) exam = api_find_exam(request, request->id, error);
    int64_t has_results = exam ? exams_has_results(request->server->db, request->id, error) : -1;
    if (has_results > 0)
        REFUSE(request, MHD_HTTP_CONFLICT, error,
               "This exam has results or an open regrade. Give it a closing time instead.",
               "此考试已有成绩或未结束的重评。请改为设置结束时间。");
    if (has_results != 0)
        return NULL;
    return plan((struct candidate){.exam_id = request->id}, exam_terms_to_json(&exam->terms), NULL);
}

static int respond_removed(struct request *request, struct message *error G_GNUC_UNUSED)
{
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_remove_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_removal, respond_removed, error);
}

static struct planned_change *read_extension(struct request *request, struct message *error)
{
    const char *user = request_body(request, extension_request)->user;
    cleanup_record(exam) exam = api_find_exam(request, request->id, error);
    struct candidate candidate = {request->id, exam ? api_find_user_id(request, user, error) : -1};
    cleanup_record(extension) before = NULL;
    if (candidate.user_id < 0 ||
        exams_find_extension(request->server->db, candidate, &before, error) < 0)
        return NULL;
    struct extension after = *before;
    if (exam_terms_read_extension(request, &exam->terms, &after, error) < 0)
        return NULL;
    return plan(candidate, extension_to_json(before), extension_to_json(&after));
}

static int respond_standing(struct request *request, struct message *error)
{
    const struct planned_change *change = request->state;
    cleanup_record(standing) standing = standing_read(request->server->db, change->subject, error);
    return standing ? respond_record(request, MHD_HTTP_OK, standing, standing) : -1;
}

int api_extend_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_extension, respond_standing, error);
}
