#ifndef COMMON_PROBLEM_WRITTEN_H
#define COMMON_PROBLEM_WRITTEN_H

#include "common/protocol/problem.h"
#include "common/record/check.h"

#define DECLARATIONS "common/problem/written.def"
#include "common/record/declare.h"

#endif
