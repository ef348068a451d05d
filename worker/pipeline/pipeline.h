/* Takes one job from its upload to its result. The pool's slots and `npuctl --local` share it. */
#ifndef WORKER_PIPELINE_PIPELINE_H
#define WORKER_PIPELINE_PIPELINE_H

#include "worker/backend/backend.h"
#include "worker/graded/graded.h"
#include "worker/job/owner.h"

/* What outlasts a job. One is shared by the threads of all slots. */
struct pipeline {
    struct sandbox_host *host;
    struct backend *backend;
    struct backend *model; /* The CPU model, which may be that same backend. */
    struct graded_caches caches;
    char *python; /* The folder of the environment that learners' own commands use, or NULL. */
};

struct pipeline *pipeline_open(const struct backend_options *options, struct message *error);
void pipeline_close(struct pipeline *pipeline);
/* Gives projects' own scripts a venv or conda environment, in place of the system's Python. */
int pipeline_use_python(struct pipeline *pipeline, const char *folder, struct message *error);

/* Returns the result, whose verdict also covers our own faults, or NULL if the job left. */
struct job_result *pipeline_run(struct pipeline *pipeline, const struct job_request *request,
                                int upload_fd, const struct job_owner *owner);

/* Routes a job among the backend's own chips, for an owner that has no pool to ask. */
struct assignment *pipeline_assign(const struct backend *backend, const struct job_request *request,
                                   const struct upload_facts *found, struct problem_list problems,
                                   struct message *refusal);

/* A graded job whose owner is the worker itself. Nobody watches it, and nobody pays for it. */
struct own_job {
    const struct backend *backend;
    const char *chip; /* Its id, or NULL for any. */
    struct job_request request;
    const struct problem *problem;
    int64_t user_id;
    int upload_fd;
    int cancel_fd;
    GString *log;
};

/* Returns the result, with its `soc`. */
struct job_result *pipeline_grade(struct pipeline *pipeline, const struct own_job *own);

#endif
