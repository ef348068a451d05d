/* How a job, or one of its cases, ended. */
#ifndef COMMON_PROTOCOL_VERDICT_H
#define COMMON_PROTOCOL_VERDICT_H

#define DECLARATIONS "common/protocol/verdict.def"
#include "common/record/declare.h"

#endif
