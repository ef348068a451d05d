/* The history of what staff have done to exams. A change whose subject has a user is an extension.
 */
#ifndef SERVER_STORE_EXAM_CHANGES_H
#define SERVER_STORE_EXAM_CHANGES_H

#include "common/protocol/exams/change.h"
#include "server/store/candidate.h"

#define DECLARATIONS "server/store/exam_changes.def"
#include "common/record/declare.h"

/* Call it before the change is made. An undo marks the change that it takes back. */
int exam_changes_record(struct db *db, const struct planned_change *change, int64_t author_id,
                        struct message *error);
/* Newest first. */
int exam_changes_list(struct db *db, const struct exam_change_query *query,
                      struct exam_change_list *changes, struct message *error);
/* Gives NULL if there is none. */
int exam_changes_find(struct db *db, int64_t id, struct exam_change **change,
                      struct message *error);
/* Gives what would take back a change that exists. */
int exam_changes_reverse(struct db *db, int64_t id, struct planned_change **undo,
                         struct message *error);
/* Brings back the attempts and extensions that went with a removed exam, once that is back. */
int exam_changes_restore_rows(struct db *db, int64_t id, struct message *error);

#endif
