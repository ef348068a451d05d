/* Grades an exam's attempts again. Each act leaves a chore to server/revisions/backlog.h. */
#ifndef SERVER_REVISIONS_REGRADE_H
#define SERVER_REVISIONS_REGRADE_H

#include "common/protocol/exams/regrade.h"
#include "server/base/server.h"
#include "server/store/chores.h"

/* Returns the id. */
int64_t regrade_start(struct server *server, const struct regrade_request *asked,
                      struct message *error);
/* Applies, drops or undoes it. Applying keeps `changes`, which is the preview in print. */
int regrade_decide(struct server *server, const struct regrade *regrade, enum task task,
                   const char *changes, struct message *error);
/* Sets its changes: of applying it if it is ready, or else of undoing it. It is for offloaded work.
 */
int regrade_preview(struct db *db, struct regrade *regrade, struct message *error);

#endif
