/* What an exam's attempts have in common. Each is a list of the API's Gradebook. */
#ifndef SERVER_STORE_TALLIES_H
#define SERVER_STORE_TALLIES_H

#include "server/store/db.h"

/* Adds "problems", "verdicts" and "findings". */
int tallies_add(struct db *db, const char *exam_id, cJSON *gradebook, struct message *error);

#endif
