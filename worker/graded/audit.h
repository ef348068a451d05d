/* Holds a graded kernel's text to what its problem allows. */
#ifndef WORKER_GRADED_AUDIT_H
#define WORKER_GRADED_AUDIT_H

#include "worker/graded/grading.h"
#include "worker/source/inspection.h"

/*
 * Gives compile_error at a forbidden call. The CPU model's compiler also finds those that
 * macros and aliases hide, but a card's cannot be asked to.
 */
enum verdict audit_sources(struct grading *grading, const struct inspection *inspection,
                           struct message *message);

#endif
