#include "server/store/exams.h"

#include "server/api/api.h"
#include "server/api/exam_terms.h"
#include "server/api/fields.h"
#include "server/exams/entry.h"
#include "server/exams/gradebook.h"
#include "server/exams/judge.h"
#include "server/exams/standing.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/pages/html.h"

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

static int put_exam(struct request *request, cJSON *exam, unsigned status, struct message *error)
{
    struct db *db = request->server->db;
    if (exam_terms_read(request, exam, error) < 0)
        return -1;
    struct candidate everybody = {.exam_id = json_string(exam, "id", "")};
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || exams_put(db, exam, error) < 0 ||
        judge_again(request->server, everybody, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    g_autoptr(cJSON) kept = entry_find_exam(request, everybody.exam_id, error);
    return kept ? respond_json(request, status, kept) : -1;
}

int api_add_exam(struct request *request, struct message *error)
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
                      "考试 id 由最多 64 个 a-z、0-9、“.”、“_”、“-”组成，如 "
                      "camp-2030。标题可以是任意文字。");
    if (namesake)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "There is already an exam named \"%s\".",
                      "考试“%s”已存在。", id);
    g_autoptr(cJSON) exam = cJSON_CreateObject();
    json_set_text(exam, "id", id);
    return put_exam(request, exam, MHD_HTTP_CREATED, error);
}

int api_change_exam(struct request *request, struct message *error)
{
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    if (exam && !g_str_equal(json_string(body_json(request), "id", request->id), request->id))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "An exam's id cannot change.",
                      "考试 id 不能修改。");
    return exam ? put_exam(request, exam, MHD_HTTP_OK, error) : -1;
}

int api_remove_exam(struct request *request, struct message *error)
{
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    int count = exam ? exams_remove(request->server->db, request->id, error) : -1;
    if (count == 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "This exam has results or an open regrade. Give it a closing time instead.",
                      "此考试已有成绩或未结束的重评。请改为设置结束时间。");
    return count < 0 ? -1 : respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_extend_exam(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const char *name;
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    if (!exam || fields_text(request, "user", &name, error) < 0)
        return -1;
    struct candidate candidate = {request->id, api_find_user_id(request, name, error)};
    g_autoptr(cJSON) extension =
        candidate.user_id < 0 ? NULL : exam_terms_read_extension(request, exam, error);
    g_autoptr(db_transaction) transaction = extension ? db_begin(db, error) : NULL;
    if (!transaction || exams_extend(db, request->id, candidate.user_id, extension, error) < 0 ||
        judge_again(request->server, candidate, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    g_autoptr(cJSON) standing = standing_describe(db, candidate, error);
    return standing ? respond_json(request, MHD_HTTP_OK, standing) : -1;
}

static cJSON *compile_gradebook(struct request *request, struct message *error)
{
    g_autoptr(cJSON) exam = entry_find_exam(request, request->id, error);
    return exam ? gradebook_compile(request->server->db, exam, error) : NULL;
}

int api_get_gradebook(struct request *request, struct message *error)
{
    g_autoptr(cJSON) gradebook = compile_gradebook(request, error);
    return gradebook ? respond_json(request, MHD_HTTP_OK, gradebook) : -1;
}

int api_export_gradebook(struct request *request, struct message *error)
{
    g_autoptr(cJSON) gradebook = compile_gradebook(request, error);
    if (!gradebook)
        return -1;
    g_autofree char *sheet = gradebook_export(gradebook, g_str_equal(html_language(request), "zh"));
    g_autofree char *download = g_strdup_printf("attachment; filename=\"%s.csv\"", request->id);
    respond_add_header(request, MHD_HTTP_HEADER_CONTENT_DISPOSITION, download);
    return respond_text(request, MHD_HTTP_OK, "text/csv; charset=utf-8", sheet);
}
