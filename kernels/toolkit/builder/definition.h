/*
 * Checks what op_host registered, and completes each operator's description for the chip. The names
 * in it are then identifiers, and so are safe in generated code.
 */
#ifndef TOOLKIT_BUILDER_DEFINITION_H
#define TOOLKIT_BUILDER_DEFINITION_H

#include "kernels/toolkit/builder/build.h"

enum {
    DEFINITION_VERSION_LIMIT = 99,
};

int definitions_check(struct build *build);

#endif
