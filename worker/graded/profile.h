/*
 * Turns what msprof left of a case into its `kernel_us` and its `profile`.
 * The learner's code could write those files, so only checked numbers and names are passed on.
 */
#ifndef WORKER_GRADED_PROFILE_H
#define WORKER_GRADED_PROFILE_H

#include "worker/graded/grading.h"

/* `folder` is msprof's output, within the scratch folder. Without a summary there is no time. */
void profile_read(struct grading *grading, struct graded_case *test_case, const char *folder);
/* Keeps the trace of the slowest public case as an artifact. */
void profile_keep_trace(struct grading *grading);

#endif
