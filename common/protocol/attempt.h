/* What a job's document says about exams. */
#ifndef COMMON_PROTOCOL_ATTEMPT_H
#define COMMON_PROTOCOL_ATTEMPT_H

#define DECLARATIONS "common/protocol/attempt.def"
#include "common/record/declare.h"

#endif
