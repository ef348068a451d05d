#include "server/jobs/document.h"

#include "server/exams/report.h"
#include "server/schedule/dispatch.h"
#include "server/store/jobs.h"

struct job_document *document_of_job(struct server *server, const char *id, struct message *error)
{
    cleanup_record(job_document) job = jobs_document(server->db, id, error);
    if (!job || report_add_exams(server->db, job, error) < 0)
        return NULL;
    bool is_queued = job->summary.state == JOB_QUEUED;
    job->waiting = is_queued ? dispatch_explain_wait(server, id, error) : NULL;
    return is_queued && !job->waiting ? NULL : g_steal_pointer(&job);
}
