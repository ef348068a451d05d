/* Runs one of the learner's own commands in their upload, with the toolkit set up, and judges it.
 */
#ifndef WORKER_COMMANDS_STEP_H
#define WORKER_COMMANDS_STEP_H

#include "worker/job/job.h"

enum step_purpose {
    STEP_BUILD,
    STEP_TEST,
    STEP_EXEC,
};

struct step {
    enum step_purpose purpose;
    const cJSON *part;       /* What a build or a test works on. */
    const char *const *argv; /* What an exec runs. */
    int64_t limit_ms;        /* 0 is the default. */
    int64_t spent_ms;        /* The share of that limit that earlier steps took. */
};

struct step_outcome {
    /* `completed` if nothing is known against it, and `accepted` if a test says that it passed. */
    enum verdict verdict;
    struct message message;
    int exit_code; /* -1 if a limit ended it. */
    int64_t wall_us;
};

/* Fails only if the job is over. */
int step_run(struct job *job, const struct step *step, struct step_outcome *outcome,
             struct message *error);
bool step_has_succeeded(const struct step_outcome *outcome);
/* Makes the outcome the job's. Returns -1, as a stage should, unless it is a success. */
int step_end_job(struct job *job, const struct step_outcome *outcome);

#endif
