/*
 * Grades an exam's attempts again, as new jobs in the lowest class that cost nothing. They belong
 * to an account of the pool's own, so that they take none of a person's places in the queue.
 *
 * Applying it exchanges the results of each attempt and its replay, and undoing it does so again.
 */
#ifndef SERVER_EXAMS_REGRADE_H
#define SERVER_EXAMS_REGRADE_H

#include "server/base/server.h"
#include "server/store/attempts.h"
#include "server/store/chores.h"

/* These leave a chore to server/exams/backlog.h. A NULL problem is all of the exam's. */
int64_t regrade_start(struct server *server, const char *exam_id, const char *problem,
                      struct message *error);
/* Applies, drops or undoes it. Applying keeps `changes`, which is the preview in print. */
int regrade_decide(struct server *server, const cJSON *regrade, enum task task, const char *changes,
                   struct message *error);

/* Returns the API's RegradeChanges, of applying or undoing it. It is for offloaded work. */
cJSON *regrade_preview(struct db *db, const cJSON *regrade, bool is_applying,
                       struct message *error);

/* The chores' work. The first two are in a transaction. `learners` are rows of {user_id}. */
int regrade_add_replays(struct db *db, int64_t id, struct candidate candidate,
                        struct message *error);
int regrade_exchange_results(struct db *db, int64_t id, struct candidate candidate,
                             bool is_applying, struct message *error);
int regrade_queue_replays(struct server *server, int64_t id, const cJSON *learners,
                          struct message *error);
int regrade_cancel_replays(struct server *server, int64_t id, const cJSON *learners,
                           struct message *error);

#endif
