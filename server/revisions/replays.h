/*
 * A regrade's jobs are replays in the lowest class that cost nothing. They belong to an account of
 * the pool's own, so that they take none of a person's places in the queue.
 */
#ifndef SERVER_REVISIONS_REPLAYS_H
#define SERVER_REVISIONS_REPLAYS_H

#include "server/base/server.h"
#include "server/store/candidate.h"

/* These two need a transaction. */
int replays_add(struct db *db, int64_t regrade_id, struct candidate candidate,
                struct message *error);
/* Exchanges the results of each attempt and its replay, to apply a regrade or to undo it. */
int replays_exchange_results(struct db *db, int64_t regrade_id, struct candidate candidate,
                             bool is_applying, struct message *error);

/* Queues or cancels the unfinished replays of a run of learners, in the order of their ids. */
int replays_tell_queue(struct server *server, int64_t regrade_id, struct candidate_list learners,
                       bool are_wanted, struct message *error);

#endif
