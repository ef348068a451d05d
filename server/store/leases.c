#include "server/store/leases.h"

#define SELECT_LEASE                                                                                       \
    "SELECT leases.id, job_id, leases.user_id, offer, log_start, claim_us, reserved_us, stages,"           \
    " asked, upload_hash, cancel_requested, lost_leases, sick_chips, started_ms - created_ms AS waited_ms" \
    ", was_renewed, artifact_bytes FROM leases JOIN progress USING (job_id) CROSS JOIN jobs ON jobs.id = job_id"

/* The monotonic clock, so that setting the time expires nothing. */
static struct db_value time_in(double seconds)
{
    return db_integer(g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC));
}

int leases_prepare(struct db *db, double term_s, struct message *error)
{
    if (db_script(db,
                  "CREATE TEMP TABLE progress"
                  " (job_id TEXT PRIMARY KEY, expires_us INTEGER NOT NULL, stages JSON TEXT,"
                  " was_renewed BOOLEAN NOT NULL)",
                  error) < 0)
        return -1;
    return db_run(db, "INSERT INTO progress SELECT job_id, ?, NULL, TRUE FROM leases",
                  DB_ARGS(time_in(term_s)), error);
}

int leases_add(struct db *db, const struct new_lease *lease, double term_s, struct message *error)
{
    if (db_run(
            db,
            "INSERT INTO leases (id, job_id, user_id, worker_id, worker, offer, ability,"
            " log_start, claim_us)"
            " SELECT ?1, id, user_id, ?3, ?4 ->> 'worker', ?4, ?5, ?6, ?7 FROM jobs WHERE id = ?2",
            DB_ARGS(db_text(lease->id), db_text(lease->job_id), db_integer(lease->worker_id),
                    db_record(offer, lease->offer), db_text(lease->ability),
                    db_integer(lease->log_start), db_integer(lease->claim_us)),
            error) < 0)
        return -1;
    return db_run(db, "INSERT INTO progress VALUES (?, ?, NULL, FALSE)",
                  DB_ARGS(db_text(lease->job_id), time_in(term_s)), error);
}

int leases_reserve(struct db *db, const char *job_id, int64_t amount_us, struct message *error)
{
    return db_run(db, "UPDATE leases SET reserved_us = ? WHERE job_id = ?",
                  DB_ARGS(db_integer(amount_us), db_text(job_id)), error);
}

int leases_remove(struct db *db, const char *job_id, struct message *error)
{
    if (db_run(db, "DELETE FROM leases WHERE job_id = ?", DB_ARGS(db_text(job_id)), error) < 0)
        return -1;
    return db_run(db, "DELETE FROM progress WHERE job_id = ?", DB_ARGS(db_text(job_id)), error);
}

int leases_renew(struct db *db, const char *job_id, double term_s, struct message *error)
{
    return db_run(db, "UPDATE progress SET expires_us = ?, was_renewed = TRUE WHERE job_id = ?",
                  DB_ARGS(time_in(term_s), db_text(job_id)), error);
}

int leases_set_stages(struct db *db, const char *job_id, struct stage_report_list stages,
                      struct message *error)
{
    g_autoptr(cJSON) list = record_list_to_json(stage_report_type(), ANY_LIST(stages));
    return db_run(db, "UPDATE progress SET stages = ? WHERE job_id = ?",
                  DB_ARGS(db_json(list), db_text(job_id)), error);
}

int leases_find(struct db *db, const char *id, struct lease **lease, struct message *error)
{
    return db_find(db, lease, lease, SELECT_LEASE " WHERE leases.id = ?", DB_ARGS(db_text(id)),
                   error);
}

int leases_list_expired(struct db *db, struct lease_list *leases, struct message *error)
{
    return db_list(db, lease, leases, SELECT_LEASE " WHERE expires_us < ?", DB_ARGS(time_in(0)),
                   error);
}

int leases_list_held_by(struct db *db, int64_t worker_id, struct lease_list *leases,
                        struct message *error)
{
    return db_list(db, lease, leases, SELECT_LEASE " WHERE worker_id = ?",
                   DB_ARGS(db_integer(worker_id)), error);
}

int64_t leases_count_of_ability(struct db *db, const char *ability, struct message *error)
{
    return db_count(db, "SELECT count(*) FROM leases WHERE ability = ?", DB_ARGS(db_text(ability)),
                    error);
}
