/* Staff's side of problems: whole documents, their versions, and replays of what they graded. */
#include "server/api/authoring.h"
#include "server/api/api.h"
#include "server/api/submission.h"
#include "server/http/respond.h"
#include "server/jobs/queue.h"
#include "server/jobs/replay.h"
#include "server/schedule/dispatch.h"
#include "server/store/problems.h"

struct problem *api_find_problem_version(struct request *request, double version,
                                         struct message *error)
{
    struct problem *problem = NULL;
    if (api_find_problem(request, error) &&
        problems_find(request->server->db, request->id, (int64_t)version, &problem, error) == 0 &&
        !problem)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "The problem %s has no version %.0f.",
               "题目 %s 没有第 %.0f 版。", request->id, version);
    return problem;
}

int api_get_whole_problem(struct request *request, struct message *error)
{
    double version = 0;
    if (request_number(request, "version", PROBLEM_VERSIONS, &version, error) < 0)
        return -1;
    cleanup_record(problem) problem = api_find_problem_version(request, version, error);
    return problem ? respond_record(request, MHD_HTTP_OK, problem, problem) : -1;
}

int api_list_problem_versions(struct request *request, struct message *error)
{
    if (!api_find_problem(request, error))
        return -1;
    g_autoptr(cJSON) versions = problems_list_versions(request->server->db, request->id, error);
    return versions ? respond_items(request, versions, NULL) : -1;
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
