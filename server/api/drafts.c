/* A problem's folder that a worker checks, and that can be published once it has passed. */
#include <string.h>

#include "common/problem/solutions.h"
#include "server/api/authoring.h"
#include "server/api/fields.h"
#include "server/api/room.h"
#include "server/api/submission.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/jobs/queue.h"
#include "server/problems/changes.h"
#include "server/schedule/target.h"
#include "server/store/drafts.h"
#include "server/store/workers.h"

/* A check holds a worker's slot for all of its gradings. */
static const struct number_range SEEDS = {1, 100, true};

static cJSON *find_draft(struct request *request, const char *id, struct message *error)
{
    cJSON *draft;
    if (drafts_find(request->server->db, id, &draft, error) == 0 && !draft)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error,
               "There is no such draft. It may have been published, replaced or discarded.",
               "没有这份草稿。它可能已被发布、替换或放弃。");
    return draft;
}

static int discard(struct server *server, const char *id, struct message *error)
{
    cleanup_record(stored_job) record = NULL;
    if (jobs_find(server->db, id, &record, error) < 0 || queue_cancel(server, record, error) < 0)
        return -1;
    return drafts_remove(server->db, id, error);
}

static int discard_earlier(struct request *request, struct message *error)
{
    g_autoptr(cJSON) drafts =
        drafts_list_own(request->server->db, request->user.id, request->id, error);
    const cJSON *draft;
    cJSON_ArrayForEach (draft, drafts)
        if (discard(request->server, json_string(draft, "id", ""), error) < 0)
            return -1;
    return drafts ? 0 : -1;
}

/* Returns 1 once the files are on disk, as the check's upload. */
static int keep_files(struct request *request, struct message *error)
{
    cJSON *files = json_member(body_json(request), "files");
    if (problem_solutions_check(request->id, files, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    g_autoptr(cJSON) folder = cJSON_CreateObject();
    json_set_text(folder, "id", request->id);
    cJSON_AddItemReferenceToObject(folder, "files", files);
    g_autofree char *text = json_print(folder);
    g_autoptr(GBytes) upload = g_bytes_new_static(text, strlen(text));
    if (room_take(request, (int64_t)strlen(text), error) < 0 ||
        body_supply_upload(request, upload, error) < 0)
        return -1;
    return body_keep_upload(request);
}

/* Returns the job's record. */
static struct stored_job *start_check(struct request *request, double seeds, struct message *error)
{
    struct server *server = request->server;
    cleanup_record(job_request) asked = job_request_new();
    asked->options.kind = JOB_CHECK;
    asked->options.time_limit_s = server->config->default_time_limit_s;
    asked->seeds = (int64_t)seeds;
    struct new_job job = {
        .user_id = request->user.id,
        .asked = asked,
        .upload_hash = body_upload_hash(request),
        .priority = PRIORITY_NORMAL,
    };
    cleanup_list(target) known = {0};
    if (workers_list_targets(server->db, &known, error) < 0 ||
        target_choose_backend(known, &asked->options, &job.backend, error) < 0)
        return NULL;
    struct stored_job *record = queue_submit(server, &job, error);
    room_release(request);
    return record;
}

int api_add_draft(struct request *request, struct message *error)
{
    double seeds = PROBLEM_DEFAULT_SEEDS;
    if (FIELDS_ALLOW(request, error, "files", "seeds") < 0 ||
        fields_number(request, "seeds", SEEDS, &seeds, error) < 0)
        return -1;
    cleanup_record(problem) problem = api_read_problem_files(request, error);
    if (!problem || submission_check_queue_place(request, error) < 0)
        return -1;
    int kept = keep_files(request, error);
    if (kept <= 0)
        return kept;
    cleanup_record(stored_job) record =
        discard_earlier(request, error) < 0 ? NULL : start_check(request, seeds, error);
    const char *id = record ? record->id : "";
    if (!record || drafts_add(request->server->db, id, problem, error) < 0)
        return -1;
    g_autoptr(cJSON) draft = find_draft(request, id, error);
    cJSON_DeleteItemFromObjectCaseSensitive(draft, "document");
    return draft ? respond_json(request, MHD_HTTP_CREATED, draft) : -1;
}

static int send_drafts(struct request *request, struct message *error)
{
    g_autoptr(cJSON) drafts = drafts_list(request->server->db, error);
    return drafts ? respond_items(request, drafts, NULL) : -1;
}

int api_list_drafts(struct request *request, struct message *error)
{
    return offload(request, send_drafts, error);
}

static int send_draft(struct request *request, struct message *error)
{
    g_autoptr(cJSON) draft = find_draft(request, request->id, error);
    g_autoptr(cJSON) document = cJSON_DetachItemFromObjectCaseSensitive(draft, "document");
    cleanup_record(problem) problem = problem_from_json(document);
    cJSON *changes = document ? changes_describe(request->server->db, problem, error) : NULL;
    if (!changes)
        return -1;
    json_set(draft, "changes", changes);
    return respond_json(request, MHD_HTTP_OK, draft);
}

int api_get_draft(struct request *request, struct message *error)
{
    return offload(request, send_draft, error);
}

int api_publish_draft(struct request *request, struct message *error)
{
    g_autoptr(cJSON) draft = find_draft(request, request->id, error);
    if (!draft || FIELDS_ALLOW(request, error, "replaces") < 0)
        return -1;
    if (verdict_find(json_string(draft, "verdict", NULL)) != VERDICT_ACCEPTED)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A draft can be published only once it has passed its check.",
                      "草稿通过验证后才能发布。");
    cleanup_record(problem) problem = problem_from_json(json_member(draft, "document"));
    g_autoptr(cJSON) answer = api_publish_problem(request, problem, 0, error);
    if (!answer || drafts_remove(request->server->db, request->id, error) < 0)
        return -1;
    return api_respond_published(request, answer);
}

int api_discard_draft(struct request *request, struct message *error)
{
    g_autoptr(cJSON) draft = find_draft(request, request->id, error);
    if (!draft || discard(request->server, request->id, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
