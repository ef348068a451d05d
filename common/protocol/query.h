/* What the routes of every subject share: pages of a list, waiting, and refusals. */
#ifndef COMMON_PROTOCOL_QUERY_H
#define COMMON_PROTOCOL_QUERY_H

#define DECLARATIONS "common/protocol/query.def"
#include "common/record/declare.h"

#endif
