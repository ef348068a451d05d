/* The plain structs through which a kernel reads tiling data of the macro style. */
#ifndef TOOLKIT_BUILDER_TILING_STRUCTS_H
#define TOOLKIT_BUILDER_TILING_STRUCTS_H

#include "kernels/toolkit/builder/build.h"

int tiling_structs_print(GString *code, struct tiling_field_list layouts,
                         const struct op_description *op);

#endif
