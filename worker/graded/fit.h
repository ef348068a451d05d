/* Whether the harness can call a learner's operator as the problem's. */
#ifndef WORKER_GRADED_FIT_H
#define WORKER_GRADED_FIT_H

#include "common/json.h"

/*
 * Takes the learner's definition as common/operator.h describes it. Tensors and attributes match
 * by position and type, whatever their names. The error tells the learner what to change.
 */
int fit_check(const cJSON *problem, const cJSON *definition, struct message *error);

/*
 * Checks the call that the build generated, in the text of the package's aclnn headers. This also
 * covers a definition that only running the host code reveals.
 */
int fit_check_call(const cJSON *problem, const char *headers, struct message *error);

#endif
