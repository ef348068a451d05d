/*
 * Lets the consequences of an act follow a few learners at a time, so that a large exam holds up no
 * other request. Each learner's are one transaction. A small exam's commit with the act itself.
 */
#ifndef SERVER_EXAMS_BACKLOG_H
#define SERVER_EXAMS_BACKLOG_H

#include "server/http/request.h"
#include "server/store/chores.h"

/* Takes up what the last run left. */
void backlog_start(struct server *server);
void backlog_stop(void);

/*
 * Returns 1 if nothing is left to do. After 0 the handler returns, and is called again. An act
 * waits before it begins, so that it builds on settled results, and again before it answers.
 */
int backlog_await(struct request *request, struct message *error);
/* Commits an act together with its chore. */
int backlog_commit(struct server *server, db_transaction *transaction, struct chore chore,
                   struct message *error);
/* Does a whole chore that is not stored, for a sketch. */
int backlog_do_at_once(struct db *db, struct chore chore, struct message *error);

#endif
