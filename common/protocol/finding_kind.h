/* The kinds and severities of findings. A new kind is one row of finding_kind.def, and its use. */
#ifndef COMMON_PROTOCOL_FINDING_KIND_H
#define COMMON_PROTOCOL_FINDING_KIND_H

#define DECLARATIONS "common/protocol/finding_kind.def"
#include "common/record/declare.h"

#endif
