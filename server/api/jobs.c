#include "server/api/jobs.h"
#include "server/access/audit_trail.h"
#include "server/api/api.h"
#include "server/api/submission.h"
#include "server/exams/report.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/jobs/document.h"
#include "server/jobs/queue.h"
#include "server/store/logs.h"

static struct stored_job *find_visible_job(struct request *request, const char *id,
                                           struct message *error)
{
    cleanup_record(stored_job) job = NULL;
    if (jobs_find(request->server->db, id, &job, error) < 0)
        return NULL;
    if (job && (job->user_id == request->user.id || request->user.role != ROLE_LEARNER))
        return g_steal_pointer(&job);
    REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have no job \"%s\".", "你没有作业“%s”。", id);
    return NULL;
}

struct stored_job *api_find_job(struct request *request, struct message *error)
{
    return find_visible_job(request, request->id, error);
}

static int respond_job(struct request *request, unsigned status, const char *id,
                       struct message *error)
{
    cleanup_record(job_document) document = document_of_job(request->server, id, error);
    return document ? respond_record(request, status, job_document, document) : -1;
}

int api_respond_new_job(struct request *request, const char *id, struct message *error)
{
    g_autofree char *location = g_strconcat("/api/v1/jobs/", id, NULL);
    respond_add_header(request, MHD_HTTP_HEADER_LOCATION, location);
    return respond_job(request, MHD_HTTP_CREATED, id, error);
}

int api_submit_job_from(struct request *request, struct origin origin, struct message *error)
{
    cleanup_record(stored_job) job = NULL;
    int status = submission_accept(request, origin, &job, error);
    return job ? api_respond_new_job(request, job->id, error) : status;
}

int api_submit_job(struct request *request, struct message *error)
{
    return api_submit_job_from(request, (struct origin){0}, error);
}

int api_get_job(struct request *request, struct message *error)
{
    double wait_s = request_query(request, wait_query)->seconds;
    cleanup_record(stored_job) job = api_find_job(request, error);
    if (!job)
        return -1;
    if (job->state != JOB_FINISHED && wait_for_topic(request, request->id, wait_s))
        return 0;
    return respond_job(request, MHD_HTTP_OK, request->id, error);
}

int64_t api_find_subject(struct request *request, const struct subject_query *subject,
                         struct message *error)
{
    const char *name = subject->user;
    if (!name)
        return request->user.id;
    if (request->user.role == ROLE_LEARNER)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error, "Only staff can name a user.",
                      "只有教师和管理员可以指定用户。");
    return api_find_user_id(request, name, error);
}

static struct job_filter read_filter(struct request *request, const struct job_choice *choice,
                                     struct message *error)
{
    return (struct job_filter){api_find_subject(request, &choice->subject, error), choice->problem,
                               choice->state};
}

int api_list_jobs(struct request *request, struct message *error)
{
    const struct jobs_query *query = request_query(request, jobs_query);
    struct job_filter filter = read_filter(request, &query->choice, error);
    if (filter.user_id < 0)
        return -1;
    const char *cursor = query->page.cursor;
    cleanup_record(stored_job) last_seen = cursor ? find_visible_job(request, cursor, error) : NULL;
    cleanup_list(job_summary) jobs = {0};
    if ((cursor && !last_seen) ||
        jobs_list(request->server->db, filter, cursor, page_rows(&query->page), &jobs, error) < 0)
        return -1;
    return respond_page(request, job_summary, jobs, &query->page, id);
}

static int check_cancel_is_free(struct request *request, struct message *error)
{
    if (!request_query(request, cancel_query)->keep_attempt)
        return 0;
    cleanup_record(job_document) document = document_of_job(request->server, request->id, error);
    if (!document)
        return -1;
    return report_check_free_cancel(document, error) < 0
               ? request_refuse(request, MHD_HTTP_CONFLICT)
               : 0;
}

int api_cancel_job(struct request *request, struct message *error)
{
    cleanup_record(stored_job) job = api_find_job(request, error);
    if (!job || check_cancel_is_free(request, error) < 0 ||
        (job->user_id != request->user.id && audit_trail_begin(request, error) < 0) ||
        queue_cancel(request->server, job, error) < 0)
        return -1;
    return respond_job(request, MHD_HTTP_OK, request->id, error);
}

int api_cancel_jobs(struct request *request, struct message *error)
{
    struct job_filter filter = read_filter(request, request_query(request, job_choice), error);
    if (filter.user_id < 0 ||
        (filter.user_id != request->user.id && audit_trail_begin(request, error) < 0))
        return -1;
    cleanup_list(stored_job) jobs = {0};
    if (jobs_list_unfinished(request->server->db, filter, &jobs, error) < 0 ||
        queue_discard(request->server, jobs, error) < 0)
        return -1;
    struct cancel_counts counts = {0};
    FOR_EACH (job, jobs)
        counts.stopping += job->lease_id != NULL;
    counts.cancelled = (int64_t)jobs.count - counts.stopping;
    return respond_record(request, MHD_HTTP_OK, cancel_counts, &counts);
}

int api_replay_job(struct request *request, struct message *error)
{
    cleanup_record(stored_job) job = api_find_job(request, error);
    cleanup_record(job_request) asked =
        job ? jobs_ask_for_replay(request->server->db, job->id, error) : NULL;
    if (!asked || submission_check_allowance(request, error) < 0)
        return -1;
    if (!asked->seed)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "No problem has graded the job %s, so there is nothing to replay.",
                      "作业 %s 没有经过任何题目的评测，无法重放。", job->id);
    if (job->upload_removed)
        return REFUSE(request, MHD_HTTP_GONE, error,
                      "The pool no longer keeps the upload of the old job %s.",
                      "作业 %s 时间较早，其上传文件已被清理。", job->id);
    const struct new_job wanted = {request->user.id, asked, job->upload_hash,
                                   .backend = asked->options.backend};
    cleanup_record(stored_job) replay = queue_submit(request->server, &wanted, error);
    return replay ? respond_job(request, MHD_HTTP_CREATED, replay->id, error) : -1;
}

int api_get_job_log(struct request *request, struct message *error)
{
    cleanup_record(stored_job) job = api_find_job(request, error);
    if (!job)
        return -1;
    int fd = logs_open(request->server->config->data, job, error);
    return fd < 0 ? -1
                  : respond_file(request, TYPE_TEXT, fd, request_query(request, log_query)->offset);
}
