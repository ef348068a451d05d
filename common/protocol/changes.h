/* What a job changed in its workspace: a list of these on one line, and then their contents. */
#ifndef COMMON_PROTOCOL_CHANGES_H
#define COMMON_PROTOCOL_CHANGES_H

#define DECLARATIONS "common/protocol/changes.def"
#include "common/record/declare.h"

#endif
