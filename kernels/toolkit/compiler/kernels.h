/* Finds the kernels that a preprocessed source defines. */
#ifndef TOOLKIT_COMPILER_KERNELS_H
#define TOOLKIT_COMPILER_KERNELS_H

#include <glib.h>
#include <stdbool.h>

#include "kernels/toolkit/include/npupool/device.h"

struct kernel_parameter {
    char *name;          /* Empty if it has none. */
    char *launcher_type; /* What an aclrtlaunch function takes in its place. */
};

struct kernel_definition {
    char *name;
    int kind; /* An npu_kernel_kind, or -1 if the kernel declares none. */
    bool is_template;
    GArray *parameters;
    size_t end; /* The offset in the text just after its body. */
};

/*
 * Returns an array of `struct kernel_definition`, and overwrites the qualifiers of device
 * functions with spaces. What is not valid C++ is passed over, for the compiler to report.
 */
GArray *kernels_take(char *text);

#endif
