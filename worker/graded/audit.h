/* Holds a graded kernel's text to what its problem allows. */
#ifndef WORKER_GRADED_AUDIT_H
#define WORKER_GRADED_AUDIT_H

#include "worker/job/job.h"

/*
 * Ends the job as compile_error at a forbidden call. The CPU model's compiler also finds those that
 * macros and aliases hide, but a card's cannot be asked to.
 */
int audit_sources(struct job *job, struct message *error);

#endif
