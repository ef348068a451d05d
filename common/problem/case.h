/* One case of a problem: from what its author wrote to the full form. */
#ifndef COMMON_PROBLEM_CASE_H
#define COMMON_PROBLEM_CASE_H

#include "common/problem/written.h"

struct problem_case *problem_case_parse(const cJSON *json,
                                        const struct operator_definition *definition,
                                        const struct written_problem *settings,
                                        struct message *error);

#endif
