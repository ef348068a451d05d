/* Runs a job's stages in order, times them, and lends a device to the one that needs it. */
#ifndef WORKER_JOB_STAGE_H
#define WORKER_JOB_STAGE_H

#include "worker/job/job.h"

struct stage {
    enum stage_kind name;
    /* Gives VERDICT_NONE for the job to go on, or else its verdict, with the reason in `message`.
     */
    enum verdict (*run)(void *context, struct message *message);
    bool takes_device;
    bool is_beside_previous; /* It runs on a thread of its own, while the stage before it runs. */
};

/* The list ends with a stage that has no name. Returns whether the job goes on after it. */
bool stages_run(struct job *job, const struct stage *stages, void *context);

#endif
