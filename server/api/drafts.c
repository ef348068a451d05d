/* A problem's folder that a worker checks, and that can be published once it has passed. */
#include <string.h>

#include "common/problem/solutions.h"
#include "server/api/authoring.h"
#include "server/api/room.h"
#include "server/api/submission.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/jobs/queue.h"
#include "server/problems/changes.h"
#include "server/schedule/target.h"
#include "server/store/drafts.h"
#include "server/store/workers.h"

static struct draft *find_draft(struct request *request, const char *id, struct message *error)
{
    struct draft *draft;
    if (drafts_find(request->server->db, id, &draft, error) == 0 && !draft)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error,
               "There is no such draft. It may have been published, replaced or discarded.",
               "没有这份草稿。它可能已被发布、替换或放弃。");
    return draft;
}

static int discard(struct server *server, const char *id, struct message *error)
{
    cleanup_record(stored_job) job = NULL;
    if (jobs_find(server->db, id, &job, error) < 0 || queue_cancel(server, job, error) < 0)
        return -1;
    return drafts_remove(server->db, id, error);
}

static int discard_earlier(struct request *request, struct message *error)
{
    cleanup_list(text) ids = {0};
    int status = drafts_list_own(request->server->db, request->user.id, request->id, &ids, error);
    FOR_EACH (id, ids)
        if (discard(request->server, id, error) < 0)
            return -1;
    return status;
}

/* Returns 1 once the files are on disk, as the check's upload. */
static int keep_files(struct request *request, struct problem_folder folder, struct message *error)
{
    if (problem_solutions_check(request->id, folder.files, error) < 0)
        return request_refuse(request, MHD_HTTP_BAD_REQUEST);
    g_autofree char *text =
        record_print(check_upload_type(), &(struct check_upload){request->id, folder});
    g_autoptr(GBytes) upload = g_bytes_new_static(text, strlen(text));
    if (room_take(request, (int64_t)strlen(text), error) < 0 ||
        body_supply_upload(request, upload, error) < 0)
        return -1;
    return body_keep_upload(request);
}

static struct stored_job *start_check(struct request *request, int64_t seeds, struct message *error)
{
    struct server *server = request->server;
    cleanup_record(job_request) asked = job_request_new();
    asked->options.kind = JOB_CHECK;
    asked->options.time_limit_s = server->config->default_time_limit_s;
    asked->seeds = seeds;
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
    struct stored_job *queued = queue_submit(server, &job, error);
    room_release(request);
    return queued;
}

int api_add_draft(struct request *request, struct message *error)
{
    const struct draft_terms *terms = request_body(request, draft_terms);
    cleanup_record(problem) problem = api_read_problem_files(request, terms->folder, error);
    if (!problem || submission_check_queue_place(request, error) < 0)
        return -1;
    int kept = keep_files(request, terms->folder, error);
    if (kept <= 0)
        return kept;
    cleanup_record(stored_job) job =
        discard_earlier(request, error) < 0 ? NULL : start_check(request, terms->seeds, error);
    if (!job || drafts_add(request->server->db, job->id, problem, error) < 0)
        return -1;
    cleanup_record(draft) draft = find_draft(request, job->id, error);
    return draft ? respond_record(request, MHD_HTTP_CREATED, draft, draft) : -1;
}

static int send_drafts(struct request *request, struct message *error)
{
    cleanup_list(draft) drafts = {0};
    return drafts_list(request->server->db, &drafts, error) < 0
               ? -1
               : respond_list(request, draft, drafts);
}

int api_list_drafts(struct request *request, struct message *error)
{
    return offload(request, send_drafts, error);
}

static int send_draft(struct request *request, struct message *error)
{
    cleanup_record(draft) draft = find_draft(request, request->id, error);
    cleanup_record(problem_changes) changes =
        draft ? changes_describe(request->server->db, draft->document, error) : NULL;
    if (!changes)
        return -1;
    struct draft_details details = {*draft, changes};
    return respond_record(request, MHD_HTTP_OK, draft_details, &details);
}

int api_get_draft(struct request *request, struct message *error)
{
    return offload(request, send_draft, error);
}

int api_publish_draft(struct request *request, struct message *error)
{
    cleanup_record(draft) draft = find_draft(request, request->id, error);
    if (!draft)
        return -1;
    if (draft->verdict != VERDICT_ACCEPTED)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A draft can be published only once it has passed its check.",
                      "草稿通过验证后才能发布。");
    if (api_publish_problem(request, draft->document, *request_body(request, replacement), 0,
                            error) < 0)
        return -1;
    /* The problem is published whatever becomes of its draft. */
    if (drafts_remove(request->server->db, request->id, error) < 0)
        SERVER_LOG("%s", error->en);
    return 0;
}

int api_discard_draft(struct request *request, struct message *error)
{
    cleanup_record(draft) draft = find_draft(request, request->id, error);
    if (!draft || discard(request->server, request->id, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
