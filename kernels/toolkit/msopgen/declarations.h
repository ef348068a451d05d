/* Turns one entry of msopgen's JSON into the C++ that declares it. */
#ifndef TOOLKIT_MSOPGEN_DECLARATIONS_H
#define TOOLKIT_MSOPGEN_DECLARATIONS_H

#include "common/json.h"

/* Appends the statements of the OpDef's constructor, and the kernel's leading parameters. */
int declarations_print(const cJSON *entry, GString *statements, GString *parameters,
                       struct message *error);

#endif
