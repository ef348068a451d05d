/* Holds a graded kernel to what a card and its problem allow. Both end the job as compile_error. */
#ifndef WORKER_AUDIT_H
#define WORKER_AUDIT_H

#include "worker/job.h"

/* Looks in the sources for the problem's forbidden calls. */
int audit_sources(struct job *job, struct message *error);

/*
 * The CPU model's kernels are host libraries, which could do what no card's can. This looks in them
 * for calls of the host's libraries, system calls, code that runs on loading, and forbidden calls.
 */
int audit_package(struct job *job, struct message *error);

#endif
