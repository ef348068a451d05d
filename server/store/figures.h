/* Figures of the whole pool, for monitoring. Each comes as rows of labels and a `value`. */
#ifndef SERVER_STORE_FIGURES_H
#define SERVER_STORE_FIGURES_H

#include "server/store/db.h"

/* A job that either backend may run has the backend "any". */
cJSON *figures_unfinished_jobs(struct db *db, struct message *error);
cJSON *figures_longest_waits_s(struct db *db, struct message *error);
cJSON *figures_verdicts(struct db *db, struct message *error);
cJSON *figures_card_seconds(struct db *db, struct message *error);

/* These count only the workers whose names are in the array. */
cJSON *figures_workers(struct db *db, const cJSON *names, struct message *error);
cJSON *figures_chips(struct db *db, const cJSON *names, struct message *error);

#endif
