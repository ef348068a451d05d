/* Staff's side of problems: whole documents, their versions, and replays of what they graded. */
#include "common/problem.h"
#include "server/api/api.h"
#include "server/api/fields.h"
#include "server/dispatch.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/queue.h"
#include "server/replay.h"
#include "server/store/problems.h"
#include "server/submission.h"

int api_get_whole_problem(struct request *request, struct message *error)
{
    double version = 0;
    g_autoptr(cJSON) problem = NULL;
    if (!api_find_problem(request, error) ||
        request_number(request, "version", (struct number_range){1, 1e9, true}, &version, error) <
            0 ||
        problems_find(request->server->db, request->id, (int64_t)version, &problem, error) < 0)
        return -1;
    if (!problem)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "The problem %s has no version %.0f.",
                      "题目 %s 没有第 %.0f 版。", request->id, version);
    return respond_json(request, MHD_HTTP_OK, problem);
}

int api_list_problem_versions(struct request *request, struct message *error)
{
    if (!api_find_problem(request, error))
        return -1;
    g_autoptr(cJSON) versions = problems_list_versions(request->server->db, request->id, error);
    return versions ? respond_items(request, versions, NULL) : -1;
}

static cJSON *read_pushed_problem(struct request *request, struct message *error)
{
    const cJSON *files = json_member(body_json(request), "files");
    if (!cJSON_IsObject(files) || request->id[0] == '.') {
        MESSAGE_SET(error, "Send a problem's id, and \"files\": an object from paths to texts.",
                    "请提供题目 ID 和“files”：从路径到文本的对象。");
        return NULL;
    }
    g_autoptr(cJSON) problem = problem_parse(request->id, files, error);
    if (!problem || problem_check_one_default(request->server->problems, problem, error) < 0)
        return NULL;
    return g_steal_pointer(&problem);
}

int api_push_problem(struct request *request, struct message *error)
{
    struct server *server = request->server;
    if (FIELDS_ALLOW(request, error, "files") < 0)
        return -1;
    g_autoptr(cJSON) problem = read_pushed_problem(request, error);
    if (!problem)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    int added = problems_add(server->db, problem, request->user.id, error);
    cJSON *newest = added < 0 ? NULL : problems_newest(server->db, error);
    if (!newest)
        return -1;
    cJSON_Delete(server->problems);
    server->problems = newest;

    g_autoptr(cJSON) answer = cJSON_CreateObject();
    json_set_text(answer, "id", request->id);
    cJSON_AddNumberToObject(answer, "version",
                            json_number(api_find_problem(request, error), "version", 0));
    cJSON_AddBoolToObject(answer, "changed", added);
    return respond_json(request, added ? MHD_HTTP_CREATED : MHD_HTTP_OK, answer);
}

int api_replay_job(struct request *request, struct message *error)
{
    struct server *server = request->server;
    g_autoptr(cJSON) record = api_find_job(request, error);
    g_autoptr(cJSON) asked = record ? replay_asked(server->db, request->id, error) : NULL;
    if (!asked || submission_check_allowance(request, error) < 0)
        return -1;
    if (!json_member(asked, "seed"))
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "No problem has graded the job %s, so there is nothing to replay.",
                      "作业 %s 没有经过任何题目的评测，无法重放。", request->id);
    if (json_is_true(record, "upload_removed"))
        return REFUSE(request, MHD_HTTP_GONE, error,
                      "The pool no longer keeps the upload of the old job %s.",
                      "作业 %s 时间较早，其上传文件已被清理。", request->id);
    const struct new_job job = {
        .user_id = request->user.id,
        .asked = asked,
        .upload_hash = json_string(record, "upload_hash", ""),
        .backend = json_string(asked, "backend", NULL),
        .priority = PRIORITY_NORMAL,
    };
    g_autoptr(cJSON) queued = queue_submit(server, &job, error);
    g_autoptr(cJSON) shown =
        queued ? dispatch_describe_job(server, json_string(queued, "id", ""), error) : NULL;
    return shown ? respond_json(request, MHD_HTTP_CREATED, shown) : -1;
}
