#include "worker/pipeline/rehearsal.h"

static void on_stages(void *context G_GNUC_UNUSED, const cJSON *stages G_GNUC_UNUSED) {}

static void on_log(void *context, const char *bytes, size_t length)
{
    const struct rehearsal *rehearsal = context;
    g_string_append_len(rehearsal->log, bytes, (gssize)length);
}

static cJSON *route(void *context, const cJSON *found G_GNUC_UNUSED)
{
    const struct rehearsal *rehearsal = context;
    return cJSON_Duplicate(rehearsal->assignment, true);
}

cJSON *rehearsal_run(struct pipeline *pipeline, const struct rehearsal *rehearsal)
{
    const struct job_owner owner = {
        .context = (void *)rehearsal,
        .cancel_fd = rehearsal->cancel_fd,
        .on_stages = on_stages,
        .on_log = on_log,
        .route = route,
    };
    return pipeline_run(pipeline, rehearsal->request, rehearsal->upload_fd, &owner);
}
