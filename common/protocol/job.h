/* A job as its user sees it. */
#ifndef COMMON_PROTOCOL_JOB_H
#define COMMON_PROTOCOL_JOB_H

#include "common/protocol/attempt.h"
#include "common/protocol/query.h"
#include "common/protocol/request.h"
#include "common/protocol/result.h"

#define DECLARATIONS "common/protocol/job.def"
#include "common/record/declare.h"

#endif
