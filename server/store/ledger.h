/* Card time, as an append-only list of grants, charges and expiries in whole microseconds. */
#ifndef SERVER_STORE_LEDGER_H
#define SERVER_STORE_LEDGER_H

#include "common/protocol/accounts/card_hours.h"
#include "server/store/db.h"

enum {
    LEDGER_MAX_GRANT_HOURS = 1000000,
};

#define LEDGER_US_PER_HOUR 3600e6

#define DECLARATIONS "server/store/ledger.def"
#include "common/record/declare.h"

int ledger_balance(struct db *db, int64_t user_id, struct balance *balance, struct message *error);
int ledger_set_unlimited(struct db *db, int64_t user_id, bool unlimited, struct message *error);

/* A negative amount takes time back, as far as the user has it and no job holds it. */
int ledger_grant(struct db *db, int64_t user_id, int64_t amount_us, const char *reason,
                 struct message *error);
/* What is left of this grant at `expires_ms` is lost. */
int ledger_grant_until(struct db *db, int64_t user_id, int64_t amount_us, const char *reason,
                       int64_t expires_ms, struct message *error);
/*
 * Takes away the grants that are due, and lists the id of each user who lost time. What a
 * running job has reserved stays until that job has ended.
 */
int ledger_expire(struct db *db, struct integer_list *losers, struct message *error);
/* Charges the job's owner, but never more than is left. A job is charged once at most. */
int ledger_charge(struct db *db, const char *job_id, int64_t amount_us, struct message *error);
/* Adds to the user's recent use, of which half is forgotten in each half-life. */
int ledger_note_use(struct db *db, int64_t user_id, int64_t amount_us, double half_life_hours,
                    struct message *error);

/* The newest comes first. */
int ledger_list(struct db *db, int64_t user_id, int64_t before_id, int limit,
                struct ledger_entry_list *entries, struct message *error);

#endif
