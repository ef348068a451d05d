/* The files of op_kernel, as the compiler must see them. */
#ifndef TOOLKIT_BUILDER_KERNEL_SOURCES_H
#define TOOLKIT_BUILDER_KERNEL_SOURCES_H

#include "kernels/toolkit/builder/build.h"

struct kernel_sources {
    /* A file holds a launch, so copies are compiled in place of the project's own files. */
    bool are_rewritten;
    /* False only if no file that a kernel can include mentions DTYPE_ or FORMAT_. */
    bool may_depend_on_types;
};

int kernel_sources_prepare(struct kernel_sources *sources, struct message *error);
/* Returns the file to compile for a path in the project. */
char *kernel_sources_path(const struct kernel_sources *sources, const char *path);

/* What the file that should define a kernel says of it. */
struct kernel_outline {
    int line;               /* Of the kernel with this name, else of any kernel, else 1. */
    bool is_plain_function; /* It is defined there, and never as a template. */
    bool names_tiling_struct;
};

struct kernel_outline kernel_sources_outline(const char *text, const char *function);

#endif
