/* An exam's terms, and how a learner stands in it. */
#ifndef COMMON_PROTOCOL_EXAMS_EXAM_H
#define COMMON_PROTOCOL_EXAMS_EXAM_H

#include "common/protocol/request.h"
#include "common/protocol/verdict.h"

#define DECLARATIONS "common/protocol/exams/exam.def"
#include "common/record/declare.h"

#endif
