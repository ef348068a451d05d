/* A graded job: builds the learner's operator, and runs it on its problem's cases. */
#ifndef WORKER_GRADED_GRADED_H
#define WORKER_GRADED_GRADED_H

#include "worker/graded/idle_makers.h"
#include "worker/graded/package_cache.h"
#include "worker/job/job.h"

/* What graded jobs leave for the next. */
struct graded_caches {
    struct package_cache *packages;
    struct idle_makers *makers;
};

/* Runs the stages that follow routing. Fails only if they cannot begin. */
int graded_run(struct job *job, const struct graded_caches *caches, struct message *error);
/* Gives the job its score and, unless a stage has ended it, the verdict that its cases earn. */
void graded_conclude(struct job *job);

#endif
