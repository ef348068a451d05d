/* What a problem asks of its operator's definition, beyond what msopgen does. */
#ifndef COMMON_PROBLEM_DEFINITION_H
#define COMMON_PROBLEM_DEFINITION_H

#include "common/protocol/operator.h"

int problem_check_definition(const struct operator_definition *definition, struct message *error);

#endif
