/* What npud and the worker both know of workspaces. */
#ifndef COMMON_PROTOCOL_WORKSPACE_H
#define COMMON_PROTOCOL_WORKSPACE_H

/* Holds what jobs left outside the project: BACKEND/vendors and BACKEND/home. */
#define WORKSPACE_STATE ".npupool"

enum {
    WORKSPACE_LIMIT_MIB = 32,
    WORKSPACE_LIMIT_BYTES = WORKSPACE_LIMIT_MIB << 20,
    WORKSPACE_ENTRY_LIMIT = 2000,
    WORKSPACE_PATH_LIMIT_BYTES = 1024,
};

#define DECLARATIONS "common/protocol/workspace.def"
#include "common/record/declare.h"

#endif
