/* Tries answers that take no work against a problem, for `npuctl problem check`. */
#ifndef WORKER_GRADED_GUESSES_H
#define WORKER_GRADED_GUESSES_H

#include "common/json.h"
#include "worker/graded/comparison.h"

/*
 * Judges zeros, a constant and each GMappedFile of `copies` as one output of a case. The result's
 * "guesses" maps each case's name to {"zeros", "constant", "copy"}: true while all outputs pass.
 */
void guesses_try(cJSON *result, const char *case_name, struct comparison_request request,
                 const GPtrArray *copies);

#endif
