#include "server/store/exams.h"

#include "server/api/api.h"
#include "server/api/exam_changes.h"
#include "server/api/exam_terms.h"
#include "server/api/fields.h"
#include "server/exams/entry.h"
#include "server/exams/standing.h"
#include "server/http/body.h"
#include "server/http/respond.h"

static int add_standing(struct request *request, cJSON *exam, struct message *error)
{
    struct candidate candidate = {json_string(exam, "id", ""), request->user.id};
    cJSON *standing = standing_describe(request->server->db, candidate, error);
    if (!standing)
        return -1;
    json_set(exam, "standing", standing);
    return 0;
}

int api_list_exams(struct request *request, struct message *error)
{
    int64_t viewer_id = request->user.role == ROLE_LEARNER ? request->user.id : 0;
    g_autoptr(cJSON) exams = exams_list(request->server->db, viewer_id, error);
    cJSON *exam;
    cJSON_ArrayForEach (exam, exams)
        if (add_standing(request, exam, error) < 0)
            return -1;
    return exams ? respond_items(request, exams, NULL) : -1;
}

int api_get_exam(struct request *request, struct message *error)
{
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    if (!exam || add_standing(request, exam, error) < 0)
        return -1;
    return respond_json(request, MHD_HTTP_OK, exam);
}

static const struct exam_change *change_of(const struct request *request)
{
    return request->state;
}

static int respond_exam(struct request *request, struct message *error)
{
    const struct exam_change *change = change_of(request);
    g_autoptr(cJSON) exam = entry_find_exam(request, change->exam_id, error);
    return exam ? respond_json(request, change->before ? MHD_HTTP_OK : MHD_HTTP_CREATED, exam) : -1;
}

static int read_new_exam(struct request *request, struct exam_change *change, struct message *error)
{
    const char *id;
    g_autoptr(cJSON) namesake = NULL;
    if (fields_text(request, "id", &id, error) < 0 ||
        exams_find(request->server->db, id, 0, &namesake, error) < 0)
        return -1;
    if (!g_regex_match_simple("^[a-z0-9][a-z0-9._-]{0,63}\\z", id, 0, 0))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "An exam's id has up to 64 of a-z, 0-9, \".\", \"_\" and \"-\", as in "
                      "camp-2030. Its title may be any text.",
                      "考试标识由最多 64 个 a-z、0-9、“.”、“_”、“-”组成，如 "
                      "camp-2030。标题可以是任意文字。");
    if (namesake)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "There is already an exam named \"%s\".",
                      "考试“%s”已存在。", id);
    change->exam_id = g_strdup(id);
    change->after = cJSON_CreateObject();
    json_set_text(change->after, "id", id);
    return exam_terms_read(request, change->after, error);
}

int api_add_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_new_exam, respond_exam, error);
}

static int read_old_terms(struct request *request, struct exam_change *change,
                          struct message *error)
{
    change->exam_id = g_strdup(request->id);
    change->before = entry_find_exam(request, request->id, error);
    cJSON_DeleteItemFromObjectCaseSensitive(change->before, "state");
    return change->before ? 0 : -1;
}

static int read_new_terms(struct request *request, struct exam_change *change,
                          struct message *error)
{
    if (read_old_terms(request, change, error) < 0)
        return -1;
    if (!g_str_equal(json_string(body_json(request), "id", request->id), request->id))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "An exam's id cannot change.",
                      "考试标识不能修改。");
    change->after = cJSON_Duplicate(change->before, true);
    return exam_terms_read(request, change->after, error);
}

int api_change_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_new_terms, respond_exam, error);
}

static int read_removal(struct request *request, struct exam_change *change, struct message *error)
{
    if (read_old_terms(request, change, error) < 0)
        return -1;
    int64_t has_results = exams_has_results(request->server->db, request->id, error);
    if (has_results > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "This exam has results or an open regrade. Give it a closing time instead.",
                      "此考试已有成绩或未结束的重评。请改为设置结束时间。");
    return (int)has_results;
}

static int respond_removed(struct request *request, struct message *error G_GNUC_UNUSED)
{
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_remove_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_removal, respond_removed, error);
}

static int read_extension(struct request *request, struct exam_change *change,
                          struct message *error)
{
    const char *name;
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    if (!exam || fields_text(request, "user", &name, error) < 0)
        return -1;
    struct candidate candidate = {request->id, api_find_user_id(request, name, error)};
    if (candidate.user_id < 0 ||
        exams_find_extension(request->server->db, candidate, &change->before, error) < 0)
        return -1;
    change->exam_id = g_strdup(request->id);
    change->user_id = candidate.user_id;
    change->after = cJSON_Duplicate(change->before, true);
    return exam_terms_read_extension(request, exam, change->after, error);
}

static int respond_standing(struct request *request, struct message *error)
{
    struct candidate candidate = {request->id, change_of(request)->user_id};
    g_autoptr(cJSON) standing = standing_describe(request->server->db, candidate, error);
    return standing ? respond_json(request, MHD_HTTP_OK, standing) : -1;
}

int api_extend_exam(struct request *request, struct message *error)
{
    return api_handle_change(request, read_extension, respond_standing, error);
}
