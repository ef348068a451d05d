/* Submissions whose sources are alike. */
#ifndef COMMON_PROTOCOL_EXAMS_SIMILARITY_H
#define COMMON_PROTOCOL_EXAMS_SIMILARITY_H

#include "common/protocol/query.h"

#define DECLARATIONS "common/protocol/exams/similarity.def"
#include "common/record/declare.h"

#endif
