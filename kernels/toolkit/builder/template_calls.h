/* The instances of a template kernel. */
#ifndef TOOLKIT_BUILDER_TEMPLATE_CALLS_H
#define TOOLKIT_BUILDER_TEMPLATE_CALLS_H

#include "kernels/toolkit/builder/build.h"

/*
 * Appends one `case KEY: function<…>(arguments); break;` for each instance that the project selects
 * for this variant, all on one line, and gives their keys to the variant's kernel.
 */
int template_calls_print(GString *code, const struct op_description *op, size_t variant,
                         size_t argument_count);

#endif
