/* Tells a learner where an output is wrong. */
#ifndef WORKER_GRADED_MISMATCHES_H
#define WORKER_GRADED_MISMATCHES_H

#include "common/protocol/case_result.h"
#include "common/protocol/problem.h"
#include "worker/graded/comparison.h"

struct mismatches *mismatches_describe(const struct problem_tensor *output,
                                       const struct comparison *comparison);
/* Tells whether the input has a real number at each position of the output. */
bool mismatches_can_show(const struct problem_tensor *input, const struct problem_tensor *output);
/* Adds its value to each mismatch. */
void mismatches_show_input(struct mismatches *mismatches, const struct problem_tensor *input,
                           const char *elements);
struct error_series *mismatches_describe_series(const struct problem_tensor *output,
                                                const struct comparison *comparison);

#endif
