/* What a framework project's op_kernel/CMakeLists.txt says of its kernels, read without CMake. */
#ifndef COMMON_PROJECT_KERNEL_OPTIONS_H
#define COMMON_PROJECT_KERNEL_OPTIONS_H

#include <glib.h>

#include "common/record/list.h"

#define KERNEL_OPTIONS_FILE "op_kernel/CMakeLists.txt"

/* One call of add_ops_compile_options, npu_op_kernel_options or npu_op_kernel_sources. */
struct kernel_options {
    struct text_list operators; /* Their names, or ALL. */
    struct text_list compute_units, flags, folders, files;
    bool is_conditional;
    bool is_for_debugging; /* The condition is the template's, on a Debug build. */
};

/* Returns an array of `struct kernel_options`. The project's paths start at `project_folder`. */
GPtrArray *kernel_options_read(const char *cmake, const char *project_folder);

#endif
