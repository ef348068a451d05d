/* Turns one entry of msopgen's JSON into the C++ that declares it. */
#ifndef TOOLKIT_MSOPGEN_DECLARATIONS_H
#define TOOLKIT_MSOPGEN_DECLARATIONS_H

#include "common/protocol/operator.h"

/* Takes the loose spellings that msopgen does, and mends them in `entry`. */
struct operator_definition *declarations_read(cJSON *entry);

/* Appends the statements of the OpDef's constructor, and the kernel's leading parameters. */
int declarations_print(const struct operator_definition *definition, GString *statements,
                       GString *parameters, struct message *error);

#endif
