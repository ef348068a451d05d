/* Tries answers that take no work against a problem, for `npuctl problem check`. */
#ifndef WORKER_GRADED_GUESSES_H
#define WORKER_GRADED_GUESSES_H

#include "common/json.h"
#include "common/protocol/result.h"
#include "worker/graded/comparison.h"

/* Judges zeros, a constant and each GMappedFile of `copies` as one more output of a case. */
void guesses_try(struct guess_outcomes_list *cases, const char *case_name,
                 struct comparison_request request, const GPtrArray *copies);

#endif
