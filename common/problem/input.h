/* Checks how a case says that an input's elements are to be made. */
#ifndef COMMON_PROBLEM_INPUT_H
#define COMMON_PROBLEM_INPUT_H

#include "common/problem/written.h"

int problem_input_check(const struct written_input *input, const struct problem_tensor *tensor,
                        struct message *error);

#endif
