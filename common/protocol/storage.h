/* The space that a user's files take, and freeing it. */
#ifndef COMMON_PROTOCOL_STORAGE_H
#define COMMON_PROTOCOL_STORAGE_H

#include "common/protocol/job.h"
#include "common/protocol/workspace.h"

#define DECLARATIONS "common/protocol/storage.def"
#include "common/record/declare.h"

#endif
