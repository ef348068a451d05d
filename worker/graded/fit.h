/* Whether the harness can call a learner's operator as the problem's. */
#ifndef WORKER_GRADED_FIT_H
#define WORKER_GRADED_FIT_H

#include "common/protocol/problem.h"

/*
 * The learner's tensors and attributes match by position and type, whatever their names. The error
 * tells the learner what to change.
 */
int fit_check(const struct problem *problem, const struct operator_definition *given,
              struct message *error);

/*
 * Checks the call that the build generated, in the text of the package's aclnn headers. This also
 * covers what a definition does not show, such as an input that is a scalar.
 */
int fit_check_call(const struct problem *problem, const char *headers, struct message *error);

#endif
