/* The workers that the pool has had, by name, and the targets that they have offered. */
#ifndef SERVER_STORE_WORKERS_H
#define SERVER_STORE_WORKERS_H

#include "common/protocol/lease.h"
#include "server/store/db.h"

#define DECLARATIONS "server/store/workers.def"
#include "common/record/declare.h"

/* Keeps a worker's offer. One that has not changed costs no write. */
int workers_record(struct db *db, const struct offer *offer, struct message *error);
/* Their states are left to the caller. */
int workers_list(struct db *db, struct worker_report_list *workers, struct message *error);
/* Returns 1 if the worker is to be given no more jobs. */
int workers_is_draining(struct db *db, const char *name, struct message *error);

/* Both return 0 if there is no such worker. */
int workers_set_draining(struct db *db, const char *name, bool draining, struct message *error);
/* Afterwards the targets are those that the other workers last offered. It needs a transaction. */
int workers_forget(struct db *db, const char *name, struct message *error);

/* Lists the oldest first. */
int workers_list_targets(struct db *db, struct target_list *targets, struct message *error);

#endif
