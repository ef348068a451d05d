/* Whoever started a job: a pool, `npuctl --local`, or the worker itself. */
#ifndef WORKER_JOB_OWNER_H
#define WORKER_JOB_OWNER_H

#include "common/protocol/lease.h"

/* No two of these calls are made at once. Only `on_log` and `route` must be given. */
struct job_owner {
    void *context;
    int64_t user_id;
    int cancel_fd;    /* Becomes readable when the job should stop. */
    const char *chip; /* The id of the one to run on, or NULL for any. */
    /* Gets the job's stages each time that one starts or ends. */
    void (*on_stages)(void *context, struct stage_report_list stages);
    void (*on_log)(void *context, const char *bytes, size_t length);
    /* Gets what the upload holds, and gives the assignment, or NULL if the job is to leave. */
    int (*route)(void *context, const struct upload_facts *found, struct assignment **assignment,
                 struct message *error);
    /* Comes before a device is taken. May cut the time on it, or to 0 if the job is to leave. */
    int (*grant_device)(void *context, double *limit_s, struct message *error);
    /* Gets a tar.gz of the files that the job wrote. */
    int (*keep_artifacts)(void *context, int fd, struct message *error);
    /* Gets what changed in a workspace, as common/protocol/workspace.h describes it. */
    int (*keep_changes)(void *context, int fd, struct message *error);
};

#endif
