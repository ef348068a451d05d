#include "worker/task.h"

cJSON *task_run(struct pipeline *pipeline, const cJSON *job, int upload_fd,
                const struct job_owner *owner)
{
    return pipeline_run(pipeline, job, upload_fd, owner);
}
