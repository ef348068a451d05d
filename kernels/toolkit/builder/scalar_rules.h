/*
 * Warns of scalar code that g++ takes but that learners report the card's compiler to refuse:
 * arithmetic in double, and conversions between unsigned integers and floats.
 */
#ifndef TOOLKIT_BUILDER_SCALAR_RULES_H
#define TOOLKIT_BUILDER_SCALAR_RULES_H

#include <glib.h>

/* Has the compiler leave its typed form of `source`, a generated file, beside it. */
void scalar_rules_ask_for_dump(GPtrArray *command, const char *source);
void scalar_rules_discard_dump(const char *source);
/* Reads all that the kernels' compiles have left, and warns once for each line. */
void scalar_rules_warn(void);

#endif
