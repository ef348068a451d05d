/* What staff do to an exam, and what that does to its learners. */
#ifndef COMMON_PROTOCOL_EXAMS_CHANGE_H
#define COMMON_PROTOCOL_EXAMS_CHANGE_H

#include "common/protocol/exams/exam.h"

#define TERMS_SCHEMA                                                                                                \
    "{\"type\": \"object\", \"additionalProperties\": {\"anyOf\": [{\"type\": [\"string\", \"number\", \"null\"]}," \
    " {\"type\": \"array\", \"items\": {\"type\": \"string\"}}]}}"

#define DECLARATIONS "common/protocol/exams/change.def"
#include "common/record/declare.h"

#endif
