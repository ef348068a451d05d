/* What a job wrote. It arrives and leaves as one archive, which the server never opens. */
#include "server/api/jobs.h"
#include "server/api/room.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/store/blobs.h"
#include "server/store/jobs.h"

/* A worker that repeats the request replaces what it sent before. */
int api_admit_lease_artifacts(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    room_set_terms(request, lease->user_id, lease->artifact_bytes);
    return room_take(request, 0, error);
}

int api_put_lease_artifacts(struct request *request, struct message *error)
{
    cleanup_record(lease) lease = api_find_lease(request, error);
    if (!lease)
        return -1;
    int kept = body_keep_upload(request);
    if (kept <= 0)
        return kept;
    if (jobs_set_artifacts(request->server->db, lease->job_id, body_upload_hash(request),
                           (int64_t)body_upload_size(request), error) < 0)
        return -1;
    room_release(request);
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}

int api_get_job_artifacts(struct request *request, struct message *error)
{
    cleanup_record(stored_job) job = api_find_job(request, error);
    if (!job)
        return -1;
    if (job->state != JOB_FINISHED)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "The job has not finished.",
                      "作业尚未结束。");
    const char *hash = job->artifacts_hash;
    if (!hash)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error,
                      "The job kept no files. Only build, test and exec jobs keep what they write.",
                      "此作业没有保留文件。只有 build、test 和 exec 作业会保留其写入的文件。");
    if (job->artifacts_removed)
        return REFUSE(request, MHD_HTTP_GONE, error,
                      "The pool no longer keeps this job's files. Run it again to get them.",
                      "此作业的文件已被清理。如有需要，请重新运行。");
    int fd = blobs_open(request->server->config->data, hash, error);
    if (fd < 0)
        return -1;
    g_autofree char *disposition = g_strdup_printf("attachment; filename=\"%s.tar.gz\"", job->id);
    respond_add_header(request, MHD_HTTP_HEADER_CONTENT_DISPOSITION, disposition);
    return respond_file(request, "application/gzip", fd, 0);
}
