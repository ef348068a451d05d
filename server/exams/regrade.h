/*
 * Grades an exam's attempts again, as new jobs in the lowest class that cost nothing. They belong
 * to an account of the pool's own, so that they take none of a person's places in the queue.
 */
#ifndef SERVER_EXAMS_REGRADE_H
#define SERVER_EXAMS_REGRADE_H

#include "server/server.h"

/* Returns the id. A NULL problem is all of the exam's. */
int64_t regrade_start(struct server *server, const char *exam_id, const char *problem,
                      struct message *error);
/* Returns what applying a ready regrade would change: {attempts, learners}. */
cJSON *regrade_preview(struct db *db, const cJSON *regrade, struct message *error);
int regrade_apply(struct server *server, const cJSON *regrade, struct message *error);
int regrade_drop(struct server *server, const cJSON *regrade, struct message *error);

#endif
