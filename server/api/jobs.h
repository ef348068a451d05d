/* The handlers of jobs, of their files and of the workers that run them, by their files. */
#ifndef SERVER_API_JOBS_H
#define SERVER_API_JOBS_H

#include "server/api/submission.h"
#include "server/store/leases.h"

#define DECLARATIONS "server/api/jobs.def"
#include "common/record/declare.h"

/* jobs.c */
request_handler api_submit_job, api_get_job, api_list_jobs, api_cancel_job, api_cancel_jobs,
    api_replay_job, api_get_job_log;
/* Returns the job in the path. Someone else's does not exist, but for staff. */
struct stored_job *api_find_job(struct request *request, struct message *error);
/* Returns the id of the user whom the query names, or else the sender's. */
int64_t api_find_subject(struct request *request, const struct subject_query *subject,
                         struct message *error);
int api_submit_job_from(struct request *request, struct origin origin, struct message *error);
int api_respond_new_job(struct request *request, const char *id, struct message *error);

/* job_events.c */
request_handler api_get_job_events;

/* artifacts.c */
request_handler api_admit_lease_artifacts, api_put_lease_artifacts, api_get_job_artifacts;

/* storage.c */
request_handler api_get_storage, api_free_storage;

/* leases.c */
request_handler api_take_lease, api_release_lease, api_get_lease_upload, api_renew_lease,
    api_report_progress, api_route_job, api_take_device, api_report_result;
/* The slots of drained workers sleep on it. */
#define API_RESUME_TOPIC "resume"
/* Returns the lease in the path, unless it has ended. */
struct lease *api_find_lease(struct request *request, struct message *error);

/* workers.c */
request_handler api_list_workers, api_drain_worker, api_resume_worker, api_forget_worker;

#endif
