/* The best jobs at a problem: a user's own by score, and everybody's by time. */
#ifndef COMMON_PROTOCOL_EXAMS_LEADERBOARD_H
#define COMMON_PROTOCOL_EXAMS_LEADERBOARD_H

#include "common/protocol/case_result.h"

#define DECLARATIONS "common/protocol/exams/leaderboard.def"
#include "common/record/declare.h"

#endif
