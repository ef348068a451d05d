/* How one case went: its verdict, its mismatches and its times. */
#ifndef COMMON_PROTOCOL_CASE_RESULT_H
#define COMMON_PROTOCOL_CASE_RESULT_H

#include "common/protocol/finding.h"
#include "common/protocol/verdict.h"

#define DECLARATIONS "common/protocol/case_result.def"
#include "common/record/declare.h"

#endif
