/*
 * What an act would do to standings and certificates. It is done on a sketch, so the preview cannot
 * differ from the act. This takes time, and belongs in offloaded work.
 */
#ifndef SERVER_EXAMS_EFFECTS_H
#define SERVER_EXAMS_EFFECTS_H

#include "server/store/chores.h"

/*
 * Does the chore in the sketch that the caller has begun, and ends that. Returns the API's Effects
 * on the chore's exam. A regrade's also have "other_exams".
 */
cJSON *effects_find(struct db *db, struct chore chore, struct message *error);

#endif
