/* Finds the part that a job means in a checkout of an operator repository. */
#ifndef WORKER_PROGRAMS_UNPACK_CHECKOUT_H
#define WORKER_PROGRAMS_UNPACK_CHECKOUT_H

#include "common/json.h"
#include "worker/programs/unpack/survey.h"

/* Returns the checkout's top folder, for g_free, or NULL if the upload holds none. */
char *checkout_find(const struct survey *survey);

/*
 * Returns an array of one part, as parts.h describes it, with two more members:
 *   repository  the checkout's top folder
 *   needs       the folders in it that the operator is built from
 * `request` is the job's kind, op and unit.
 */
cJSON *checkout_parts(const struct survey *survey, const char *root, const cJSON *request,
                      struct message *error);

#endif
