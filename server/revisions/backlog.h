/*
 * Lets the consequences of an act follow a few learners at a time, so that a large exam holds up no
 * other request. Each learner's are one transaction. A small exam's commit with the act itself.
 */
#ifndef SERVER_REVISIONS_BACKLOG_H
#define SERVER_REVISIONS_BACKLOG_H

#include "server/base/server.h"
#include "server/store/chores.h"

/* It is woken when nothing is left to do. */
#define BACKLOG_TOPIC "backlog"

/* Takes up what the last run left. */
void backlog_start(struct server *server);
void backlog_stop(void);

/* Commits an act together with its chore. */
int backlog_commit(struct server *server, db_transaction *transaction, struct chore chore,
                   struct message *error);
/* Does a whole chore that is not stored, for a sketch. */
int backlog_do_at_once(struct db *db, struct chore chore, struct message *error);

#endif
