#include "server/store/ledger.h"

int ledger_grant(struct db *db, int64_t user_id, int64_t amount_us, const char *reason,
                 struct message *error)
{
    return db_run(db,
                  "INSERT INTO ledger (user_id, amount_us, reason, created_ms)"
                  " VALUES (?, ?, ?, now_ms())",
                  DB_ARGS(db_integer(user_id), db_integer(amount_us), db_text(reason)), error);
}

int ledger_charge(struct db *db, const char *job_id, int64_t amount_us, struct message *error)
{
    return db_run(db,
                  "INSERT INTO ledger (user_id, job_id, amount_us, reason, created_ms)"
                  " SELECT user_id, jobs.id, -iif(unlimited, ?2, min(?2, balance_us)), 'job',"
                  " now_ms() FROM jobs JOIN users ON users.id = user_id WHERE jobs.id = ?1",
                  DB_ARGS(db_text(job_id), db_integer(amount_us)), error);
}

int ledger_is_spent(struct db *db, int64_t user_id, struct message *error)
{
    return (int)db_count(db, "SELECT NOT unlimited AND balance_us <= 0 FROM users WHERE id = ?",
                         DB_ARGS(db_integer(user_id)), error);
}
