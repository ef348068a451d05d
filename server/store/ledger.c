#include "server/store/ledger.h"

#define RESERVED "(SELECT coalesce(sum(reserved_us), 0) FROM leases WHERE user_id = users.id)"

int ledger_balance(struct db *db, int64_t user_id, struct balance *balance, struct message *error)
{
    cleanup_record(balance) found = NULL;
    if (db_find(db, balance, &found,
                "SELECT unlimited, balance_us AS left_us, " RESERVED " AS reserved_us"
                " FROM users WHERE id = ?",
                DB_ARGS(db_integer(user_id)), error) < 0)
        return -1;
    *balance = found ? *found : (struct balance){0};
    return 0;
}

int ledger_set_unlimited(struct db *db, int64_t user_id, bool unlimited, struct message *error)
{
    return db_run(db, "UPDATE users SET unlimited = ? WHERE id = ?",
                  DB_ARGS(db_integer(unlimited), db_integer(user_id)), error);
}

int ledger_grant(struct db *db, int64_t user_id, int64_t amount_us, const char *reason,
                 struct message *error)
{
    return db_run(db,
                  "INSERT INTO ledger (user_id, kind, amount_us, reason, created_ms)"
                  " SELECT id, 'grant', max(?2, min(" RESERVED " - balance_us, 0)), ?3, now_ms()"
                  " FROM users WHERE id = ?1",
                  DB_ARGS(db_integer(user_id), db_integer(amount_us), db_text(reason)), error);
}

int ledger_grant_until(struct db *db, int64_t user_id, int64_t amount_us, const char *reason,
                       int64_t expires_ms, struct message *error)
{
    return db_run(db,
                  "INSERT INTO ledger (user_id, kind, amount_us, reason, expires_ms, created_ms)"
                  " VALUES (?, 'grant', ?, ?, ?, now_ms())",
                  DB_ARGS(db_integer(user_id), db_integer(amount_us), db_text(reason),
                          db_integer(expires_ms)),
                  error);
}

int ledger_expire(struct db *db, struct integer_list *losers, struct message *error)
{
    return db_list_integers(db, losers,
                            "INSERT INTO ledger (user_id, kind, amount_us, created_ms)"
                            " SELECT users.id, 'expiry',"
                            " -min(sum(left_us), balance_us - " RESERVED ") AS lost_us, ?1"
                            " FROM expiring_grants INDEXED BY expiring_grants_by_time"
                            " CROSS JOIN users ON users.id = user_id WHERE expires_ms <= ?1"
                            " GROUP BY users.id HAVING lost_us < 0 RETURNING user_id",
                            DB_ARGS(db_integer(g_get_real_time() / 1000)), error);
}

int ledger_charge(struct db *db, const char *job_id, int64_t amount_us, struct message *error)
{
    return db_run(db,
                  "INSERT INTO ledger (user_id, kind, job_id, amount_us, moves_balance, created_ms)"
                  " SELECT user_id, 'charge', jobs.id, -iif(unlimited, ?2, min(?2, balance_us)),"
                  " NOT unlimited, now_ms() FROM jobs JOIN users ON users.id = user_id"
                  " WHERE jobs.id = ?1",
                  DB_ARGS(db_text(job_id), db_integer(amount_us)), error);
}

int ledger_note_use(struct db *db, int64_t user_id, int64_t amount_us, double half_life_hours,
                    struct message *error)
{
    return db_run(
        db,
        "INSERT INTO recent_use VALUES (?1, ?2, now_ms()) ON CONFLICT DO UPDATE SET"
        " amount_us = ?2 + amount_us * pow(0.5, max(now_ms() - at_ms, 0) / (?3 * 3600e3)),"
        " at_ms = now_ms()",
        DB_ARGS(db_integer(user_id), db_integer(amount_us), db_real(half_life_hours)), error);
}

int ledger_list(struct db *db, int64_t user_id, int64_t before_id, int limit,
                struct ledger_entry_list *entries, struct message *error)
{
    return db_list(db, ledger_entry, entries,
                   "SELECT CAST(id AS TEXT) AS id, kind, amount_us / 1e6 AS card_seconds,"
                   " job_id AS job, reason, created_ms, expires_ms FROM ledger"
                   " WHERE user_id = ? AND ledger.id < ? ORDER BY ledger.id DESC LIMIT ?",
                   DB_ARGS(db_integer(user_id), db_integer(before_id), db_integer(limit)), error);
}
