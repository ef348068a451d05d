/* Card time, as an append-only list of grants and charges in whole microseconds. */
#ifndef SERVER_STORE_LEDGER_H
#define SERVER_STORE_LEDGER_H

#include "server/store/db.h"

enum {
    LEDGER_MAX_GRANT_HOURS = 1000000,
};

int ledger_grant(struct db *db, int64_t user_id, int64_t amount_us, const char *reason,
                 struct message *error);
/* Charges the job's owner, but never more than is left. A job is charged once at most. */
int ledger_charge(struct db *db, const char *job_id, int64_t amount_us, struct message *error);
/* Returns 1 if the user has no card time left. */
int ledger_is_spent(struct db *db, int64_t user_id, struct message *error);

#endif
