/* A job that the worker runs for itself: already routed, watched by nobody and charged to nobody.
 */
#ifndef WORKER_PIPELINE_REHEARSAL_H
#define WORKER_PIPELINE_REHEARSAL_H

#include "worker/pipeline/pipeline.h"

struct rehearsal {
    const cJSON *request;
    const cJSON *assignment;
    int upload_fd;
    int cancel_fd;
    GString *log;
};

/* Returns the job's result. */
cJSON *rehearsal_run(struct pipeline *pipeline, const struct rehearsal *rehearsal);

#endif
