#include "server/access/audit_trail.h"
#include "server/api/api.h"
#include "server/api/storage.h"
#include "server/api/submission.h"
#include "server/exams/report.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/jobs/queue.h"
#include "server/schedule/dispatch.h"
#include "server/store/logs.h"

static cJSON *find_visible_job(struct request *request, const char *id, struct message *error)
{
    g_autoptr(cJSON) record = NULL;
    if (jobs_find(request->server->db, id, &record, error) < 0)
        return NULL;
    if (record && (json_integer(record, "user_id", 0) == request->user.id ||
                   request->user.role != ROLE_LEARNER))
        return g_steal_pointer(&record);
    REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have no job \"%s\".", "你没有作业“%s”。", id);
    return NULL;
}

cJSON *api_find_job(struct request *request, struct message *error)
{
    return find_visible_job(request, request->id, error);
}

static int respond_job(struct request *request, unsigned status, const char *id,
                       struct message *error)
{
    g_autoptr(cJSON) job = dispatch_describe_job(request->server, id, error);
    return job ? respond_json(request, status, job) : -1;
}

int api_respond_new_job(struct request *request, const char *id, struct message *error)
{
    g_autofree char *location = g_strconcat("/api/v1/jobs/", id, NULL);
    respond_add_header(request, MHD_HTTP_HEADER_LOCATION, location);
    return respond_job(request, MHD_HTTP_CREATED, id, error);
}

int api_submit_job(struct request *request, struct message *error)
{
    g_autoptr(cJSON) record = NULL;
    int status = submission_accept(request, &record, error);
    return record ? api_respond_new_job(request, json_string(record, "id", ""), error) : status;
}

int api_get_job(struct request *request, struct message *error)
{
    double wait_s;
    g_autoptr(cJSON) record = api_find_job(request, error);
    if (!record || request_wait_seconds(request, &wait_s, error) < 0)
        return -1;
    if (!jobs_is_finished(record) && wait_for_topic(request, request->id, wait_s))
        return 0;
    return respond_job(request, MHD_HTTP_OK, request->id, error);
}

int64_t api_find_subject(struct request *request, struct message *error)
{
    const char *name = request_parameter(request, "user");
    if (!name)
        return request->user.id;
    if (request->user.role == ROLE_LEARNER)
        return REFUSE(request, MHD_HTTP_FORBIDDEN, error, "Only staff can name a user.",
                      "只有教师和管理员可以指定用户。");
    return api_find_user_id(request, name, error);
}

static int read_filter(struct request *request, struct job_filter *filter, struct message *error)
{
    static const char *const STATES[] = {"queued", "running", "finished", NULL};
    *filter =
        (struct job_filter){api_find_subject(request, error), request_parameter(request, "problem"),
                            request_parameter(request, "state")};
    if (filter->state && !g_strv_contains(STATES, filter->state))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "A job's state is queued, running or finished.",
                      "作业的状态只能是 queued、running 或 finished。");
    return filter->user_id < 0 ? -1 : 0;
}

int api_list_jobs(struct request *request, struct message *error)
{
    struct job_filter filter;
    int count = page_fetch_count(request, error);
    if (count < 0 || read_filter(request, &filter, error) < 0)
        return -1;
    const char *cursor = request_parameter(request, "cursor");
    g_autoptr(cJSON) last_seen = cursor ? find_visible_job(request, cursor, error) : NULL;
    if (cursor && !last_seen)
        return -1;
    g_autoptr(cJSON) jobs = jobs_list(request->server->db, filter, cursor, count, error);
    return jobs ? page_respond(request, jobs, count, "id") : -1;
}

static int check_cancel_is_free(struct request *request, struct message *error)
{
    bool keeps_attempt = false;
    if (request_flag(request, "keep_attempt", &keeps_attempt, error) < 0)
        return -1;
    if (!keeps_attempt)
        return 0;
    g_autoptr(cJSON) job = dispatch_describe_job(request->server, request->id, error);
    if (!job)
        return -1;
    return report_check_free_cancel(job, error) < 0 ? request_refuse(request, MHD_HTTP_CONFLICT)
                                                    : 0;
}

int api_cancel_job(struct request *request, struct message *error)
{
    g_autoptr(cJSON) record = api_find_job(request, error);
    bool is_own = json_integer(record, "user_id", 0) == request->user.id;
    if (!record || check_cancel_is_free(request, error) < 0 ||
        (!is_own && audit_trail_begin(request, error) < 0) ||
        queue_cancel(request->server, record, error) < 0)
        return -1;
    return respond_job(request, MHD_HTTP_OK, request->id, error);
}

int api_cancel_jobs(struct request *request, struct message *error)
{
    struct job_filter filter;
    if (read_filter(request, &filter, error) < 0 ||
        (filter.user_id != request->user.id && audit_trail_begin(request, error) < 0))
        return -1;
    g_autoptr(cJSON) jobs = jobs_list_unfinished(request->server->db, filter, error);
    if (!jobs || queue_discard(request->server, jobs, error) < 0)
        return -1;
    int running_count = 0;
    const cJSON *job;
    cJSON_ArrayForEach (job, jobs)
        running_count += json_string(job, "lease_id", NULL) != NULL;
    g_autoptr(cJSON) counts = cJSON_CreateObject();
    cJSON_AddNumberToObject(counts, "cancelled", cJSON_GetArraySize(jobs) - running_count);
    cJSON_AddNumberToObject(counts, "stopping", running_count);
    return respond_json(request, MHD_HTTP_OK, counts);
}

int api_get_job_log(struct request *request, struct message *error)
{
    double offset = 0;
    g_autoptr(cJSON) record = api_find_job(request, error);
    if (!record ||
        request_number(request, "offset", (struct number_range){0, 1e12, true}, &offset, error) < 0)
        return -1;
    int fd = logs_open(request->server->config->data, record, error);
    return fd < 0 ? -1 : respond_file(request, TYPE_TEXT, fd, (int64_t)offset);
}
