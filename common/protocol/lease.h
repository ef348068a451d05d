/* What a worker and the server say to each other, from the offer to the use of a device. */
#ifndef COMMON_PROTOCOL_LEASE_H
#define COMMON_PROTOCOL_LEASE_H

#include "common/protocol/problem.h"
#include "common/protocol/request.h"
#include "common/protocol/result.h"

#define DECLARATIONS "common/protocol/lease.def"
#include "common/record/declare.h"

#endif
