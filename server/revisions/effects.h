/*
 * What an act would do to standings and certificates. It is done on a sketch, so the preview cannot
 * differ from the act. This takes time, and belongs in offloaded work.
 */
#ifndef SERVER_REVISIONS_EFFECTS_H
#define SERVER_REVISIONS_EFFECTS_H

#include "common/protocol/exams/change.h"
#include "server/store/chores.h"

/*
 * Does the chore in the sketch that the caller has begun, and ends that. Fills in its effects on
 * its own exam, and lists those on `others` unless that is NULL.
 */
int effects_find(struct db *db, struct chore chore, struct effects *effects,
                 struct exam_effects_list *others, struct message *error);

#endif
