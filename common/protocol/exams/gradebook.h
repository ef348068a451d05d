/* Everybody's standing in one exam, and what the attempts that count have in common. */
#ifndef COMMON_PROTOCOL_EXAMS_GRADEBOOK_H
#define COMMON_PROTOCOL_EXAMS_GRADEBOOK_H

#include "common/protocol/exams/exam.h"
#include "common/protocol/finding.h"

#define DECLARATIONS "common/protocol/exams/gradebook.def"
#include "common/record/declare.h"

#endif
