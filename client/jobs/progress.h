/* Shows a job while it runs: its stages on standard error, and its log as it comes. */
#ifndef CLIENT_JOBS_PROGRESS_H
#define CLIENT_JOBS_PROGRESS_H

#include "client/command_line/invocation.h"
#include "common/protocol/job.h"

typedef struct progress {
    FILE *log_stream; /* NULL shows nothing, not even the stages. */
    bool is_mid_line;
    bool is_shown[STAGE_COUNT];
    struct job_document *job;                       /* As last seen, or NULL. */
    cJSON *json;                                    /* The same, as it came. */
    void (*on_job)(const struct job_document *job); /* Gets the job at each change. May be NULL. */
} Progress;

/* The log goes to standard output, unless --json needs that. */
struct progress *progress_new(const struct invocation *invocation);
void progress_free(struct progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

void progress_show_log(struct progress *progress, const char *text);
/* Takes ownership of the JSON. */
void progress_show_job(struct progress *progress, cJSON *json);
bool progress_is_finished(const struct progress *progress);

#endif
