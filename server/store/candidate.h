/* One learner at one exam. */
#ifndef SERVER_STORE_CANDIDATE_H
#define SERVER_STORE_CANDIDATE_H

#include "server/store/db.h"

#define DECLARATIONS "server/store/candidate.def"
#include "common/record/declare.h"

#define CANDIDATE_ARGS(candidate, ...)                                                             \
    DB_ARGS(db_text((candidate).exam_id), db_integer((candidate).user_id), ##__VA_ARGS__)

#endif
