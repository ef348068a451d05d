/* Checking, publishing and restoring a problem. */
#ifndef COMMON_PROTOCOL_AUTHORING_H
#define COMMON_PROTOCOL_AUTHORING_H

#include "common/protocol/exams/exam.h"
#include "common/protocol/job.h"
#include "common/protocol/problem.h"

enum {
    PROBLEM_DEFAULT_SEEDS = 20,
};

#define DECLARATIONS "common/protocol/authoring.def"
#include "common/record/declare.h"

#endif
