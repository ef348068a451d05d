/* Runs whatever a pool or `npuctl` asks of a worker. */
#ifndef WORKER_PROOF_TASK_H
#define WORKER_PROOF_TASK_H

#include "worker/pipeline/pipeline.h"

/* Is pipeline_run, except that the kind "check" proves a problem, by many runs of the pipeline. */
cJSON *task_run(struct pipeline *pipeline, const cJSON *job, int upload_fd,
                const struct job_owner *owner);

#endif
