/* Changes an exam's terms or a learner's extension, makes or removes an exam, or undoes any of it.
 */
#ifndef SERVER_EXAMS_CHANGE_H
#define SERVER_EXAMS_CHANGE_H

#include "server/base/server.h"
#include "server/store/exam_changes.h"

/* Returns the API's ChangePreview. It is for offloaded work. */
cJSON *change_preview(struct db *db, const struct exam_change *change, struct message *error);
/* Attempts and certificates follow through server/exams/backlog.h. */
int change_make(struct server *server, const struct exam_change *change, int64_t author_id,
                struct message *error);

#endif
