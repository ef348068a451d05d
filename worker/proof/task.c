#include "worker/proof/task.h"

#include "common/protocol/route.h"
#include "worker/proof/proof.h"

cJSON *task_run(struct pipeline *pipeline, const cJSON *job, int upload_fd,
                const struct job_owner *owner)
{
    return (route_is_check(job) ? proof_run : pipeline_run)(pipeline, job, upload_fd, owner);
}
