/* Runs a job on this machine's CPU model, by way of `npu-worker local`. */
#ifndef CLIENT_JOBS_LOCAL_H
#define CLIENT_JOBS_LOCAL_H

#include "client/jobs/progress.h"

/*
 * A caught Ctrl-C cancels the job. On success `progress->job` is the finished job. What it wrote is
 * packed into `artifacts_fd`, unless that is -1.
 */
int local_run_job(const struct job_request *request, int archive_fd, int artifacts_fd,
                  struct progress *progress, struct message *error);
/* Shows nothing, and returns the finished job. One that Ctrl-C cancelled is a failure. */
cJSON *local_run_quietly(const struct job_request *request, int archive_fd, struct message *error);

#endif
