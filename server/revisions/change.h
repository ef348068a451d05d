/* Makes, changes or removes an exam, extends it for a learner, or undoes any of that. */
#ifndef SERVER_REVISIONS_CHANGE_H
#define SERVER_REVISIONS_CHANGE_H

#include "server/base/server.h"
#include "server/store/exam_changes.h"

/* It is for offloaded work. */
struct change_preview *change_foresee(struct db *db, const struct planned_change *change,
                                      struct message *error);
/* Attempts and certificates follow through server/revisions/backlog.h. */
int change_make(struct server *server, const struct planned_change *change, int64_t author_id,
                struct message *error);

#endif
