/* The pool's load over time, reckoned from the jobs' own times and charges. */
#ifndef SERVER_STORE_STATISTICS_H
#define SERVER_STORE_STATISTICS_H

#include "server/store/db.h"

#define DECLARATIONS "server/store/statistics.def"
#include "common/record/declare.h"

/* The last of the steps holds the present. */
struct statistics *statistics_read(struct db *db, int64_t step_s, int step_count,
                                   struct message *error);

#endif
