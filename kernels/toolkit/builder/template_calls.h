/* The instances of a template kernel. */
#ifndef TOOLKIT_BUILDER_TEMPLATE_CALLS_H
#define TOOLKIT_BUILDER_TEMPLATE_CALLS_H

#include "kernels/toolkit/builder/build.h"

/*
 * Appends one `case KEY: function<…>(arguments); break;` for each instance that the project selects
 * for this variant, all on one line, and adds each key to `keys` as a string.
 */
int template_calls_print(GString *code, cJSON *keys, const cJSON *definition, int variant,
                         unsigned argument_count);

#endif
