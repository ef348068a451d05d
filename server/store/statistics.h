/* The pool's load over time, reckoned from the jobs' own times and charges. */
#ifndef SERVER_STORE_STATISTICS_H
#define SERVER_STORE_STATISTICS_H

#include "server/store/db.h"

/*
 * Returns `count` steps, of which the last holds the present, as rows of {at, submitted,
 * peak_queued, mean_wait_s, longest_wait_s, card_seconds}.
 */
cJSON *statistics_list_steps(struct db *db, int64_t step_ms, int count, struct message *error);

#endif
