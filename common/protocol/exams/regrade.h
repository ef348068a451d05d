/* Grading an exam's attempts again. */
#ifndef COMMON_PROTOCOL_EXAMS_REGRADE_H
#define COMMON_PROTOCOL_EXAMS_REGRADE_H

#include "common/protocol/exams/change.h"

#define DECLARATIONS "common/protocol/exams/regrade.def"
#include "common/record/declare.h"

static inline bool regrade_is_open(const struct regrade *regrade)
{
    return regrade->summary.state == REGRADE_RUNNING || regrade->summary.state == REGRADE_READY;
}

#endif
