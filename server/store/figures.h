/* Figures of the whole pool, for monitoring. */
#ifndef SERVER_STORE_FIGURES_H
#define SERVER_STORE_FIGURES_H

#include "server/store/db.h"

#define DECLARATIONS "server/store/figures.def"
#include "common/record/declare.h"

/* A job that either backend may run has the backend "any". */
int figures_unfinished_jobs(struct db *db, struct sample_list *samples, struct message *error);
int figures_longest_waits_s(struct db *db, struct sample_list *samples, struct message *error);
int figures_verdicts(struct db *db, struct sample_list *samples, struct message *error);
int figures_card_seconds(struct db *db, struct sample_list *samples, struct message *error);

/* These count only the workers whose names are in the array. */
int figures_workers(struct db *db, const cJSON *names, struct sample_list *samples,
                    struct message *error);
int figures_chips(struct db *db, const cJSON *names, struct sample_list *samples,
                  struct message *error);

#endif
