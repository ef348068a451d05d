/* Finds the part that a job means in a checkout of an operator repository. */
#ifndef WORKER_PROGRAMS_UNPACK_CHECKOUT_H
#define WORKER_PROGRAMS_UNPACK_CHECKOUT_H

#include "worker/programs/unpack/exchange.h"
#include "worker/programs/unpack/survey.h"

/* Returns the checkout's top folder, for g_free, or NULL if the upload holds none. */
char *checkout_find(const struct survey *survey);

/* A command that names no operator gets a part that is the checkout, and neither builds nor tests.
 */
struct part *checkout_part(const struct survey *survey, const char *root,
                           const struct unpack_request *request, struct message *error);

#endif
