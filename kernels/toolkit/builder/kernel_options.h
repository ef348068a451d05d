/* What op_kernel/CMakeLists.txt says about one operator's kernel. */
#ifndef TOOLKIT_BUILDER_KERNEL_OPTIONS_H
#define TOOLKIT_BUILDER_KERNEL_OPTIONS_H

#include "kernels/toolkit/builder/build.h"

struct kernel_options {
    GPtrArray *flags; /* Only macros and include folders: the rest is for the vendor's compiler. */
    char *file;       /* Relative to op_kernel, or NULL. */
    bool syncs_manually;
};

typedef struct kernel_options kernel_options_t;

void kernel_options_read(struct kernel_options *options, const struct soc *soc,
                         const char *op_type);
void kernel_options_clear(struct kernel_options *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kernel_options_t, kernel_options_clear)

#endif
