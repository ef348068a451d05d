/* What the builder must know of op_kernel before it is compiled. */
#ifndef TOOLKIT_BUILDER_KERNEL_SOURCES_H
#define TOOLKIT_BUILDER_KERNEL_SOURCES_H

#include "kernels/toolkit/builder/build.h"

/* Returns 0 only if no file that a kernel can include mentions DTYPE_ or FORMAT_. */
int kernel_sources_may_depend_on_types(struct message *error);

/* What the file that should define a kernel says of it. */
struct kernel_outline {
    int line;               /* Of the kernel with this name, else of any kernel, else 1. */
    bool is_plain_function; /* It is defined there, and never as a template. */
    bool names_tiling_struct;
};

struct kernel_outline kernel_sources_outline(const char *text, const char *function);

#endif
