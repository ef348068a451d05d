/*
 * A card's times vary, so after the launch that judges a case it is launched several times more
 * under msprof. Each of those has fresh inputs and has its outputs compared, so that a kernel gains
 * nothing by remembering an answer or by skipping its work when it is timed.
 */
#ifndef WORKER_GRADED_TIMED_LAUNCHES_H
#define WORKER_GRADED_TIMED_LAUNCHES_H

#include "worker/graded/grading.h"

/* The scratch folder of their outputs. */
#define TIMED_RESULTS "timed"

enum {
    TIMED_WARM_UPS = 3, /* The first launches, whose times are dropped. */
};

/* Sets each case's `timed_launches`: fewer for large tensors, and 0 if too few would fit or the
 * backend wants none. */
void timed_launches_plan(struct grading *grading);

#endif
