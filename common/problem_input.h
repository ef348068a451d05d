/* Checks how a case says that an input's elements are to be made. */
#ifndef COMMON_PROBLEM_INPUT_H
#define COMMON_PROBLEM_INPUT_H

#include "common/json.h"

/* The input has its type and shape already. */
int problem_input_check(const cJSON *input, struct message *error);

#endif
