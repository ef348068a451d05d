#include "server/store/leases.h"

#define SELECT_LEASE                                                                               \
    "SELECT leases.id, job_id, offer, log_start, stages, asked, upload_hash, cancel_requested,"    \
    " lost_leases FROM leases JOIN progress USING (job_id) JOIN jobs ON jobs.id = job_id"

/* The monotonic clock, so that setting the time expires nothing. */
static struct db_value time_in(double seconds)
{
    return db_integer(g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC));
}

int leases_prepare(struct db *db, double term_s, struct message *error)
{
    if (db_script(db,
                  "CREATE TEMP TABLE progress"
                  " (job_id TEXT PRIMARY KEY, expires_us INTEGER NOT NULL, stages JSON TEXT)",
                  error) < 0)
        return -1;
    return db_run(db, "INSERT INTO progress SELECT job_id, ?, NULL FROM leases",
                  DB_ARGS(time_in(term_s)), error);
}

int leases_pick_job(struct db *db, const cJSON *offer, cJSON **job, struct message *error)
{
    return db_get(
        db, job,
        "SELECT id FROM jobs WHERE state = 'queued' AND (backend IS NULL OR backend = ?)"
        " AND (soc IS NULL OR soc IN (SELECT value FROM json_each(?)))"
        " ORDER BY number LIMIT 1",
        DB_ARGS(db_text(json_string(offer, "backend", NULL)), db_json(json_member(offer, "socs"))),
        error);
}

int leases_add(struct db *db, const struct new_lease *lease, const char *job_id, int64_t log_start,
               double term_s, struct message *error)
{
    if (db_run(db, "INSERT INTO leases VALUES (?, ?, ?, ?, ?)",
               DB_ARGS(db_text(lease->id), db_text(job_id), db_integer(lease->worker_id),
                       db_json(lease->offer), db_integer(log_start)),
               error) < 0)
        return -1;
    return db_run(db, "INSERT INTO progress VALUES (?, ?, NULL)",
                  DB_ARGS(db_text(job_id), time_in(term_s)), error);
}

int leases_remove(struct db *db, const char *job_id, struct message *error)
{
    if (db_run(db, "DELETE FROM leases WHERE job_id = ?", DB_ARGS(db_text(job_id)), error) < 0)
        return -1;
    return db_run(db, "DELETE FROM progress WHERE job_id = ?", DB_ARGS(db_text(job_id)), error);
}

int leases_renew(struct db *db, const char *job_id, double term_s, struct message *error)
{
    return db_run(db, "UPDATE progress SET expires_us = ? WHERE job_id = ?",
                  DB_ARGS(time_in(term_s), db_text(job_id)), error);
}

int leases_set_stages(struct db *db, const char *job_id, const cJSON *stages, struct message *error)
{
    return db_run(db, "UPDATE progress SET stages = ? WHERE job_id = ?",
                  DB_ARGS(db_json(stages), db_text(job_id)), error);
}

int leases_find(struct db *db, const char *id, cJSON **lease, struct message *error)
{
    return db_get(db, lease, SELECT_LEASE " WHERE leases.id = ?", DB_ARGS(db_text(id)), error);
}

cJSON *leases_list_expired(struct db *db, struct message *error)
{
    return db_select(db, SELECT_LEASE " WHERE expires_us < ?", DB_ARGS(time_in(0)), error);
}

cJSON *leases_list_held_by(struct db *db, int64_t worker_id, struct message *error)
{
    return db_select(db, SELECT_LEASE " WHERE worker_id = ?", DB_ARGS(db_integer(worker_id)),
                     error);
}

int leases_record_offer(struct db *db, const cJSON *offer, struct message *error)
{
    return db_run(
        db, "INSERT OR IGNORE INTO offers SELECT ?, value FROM json_each(?)",
        DB_ARGS(db_text(json_string(offer, "backend", NULL)), db_json(json_member(offer, "socs"))),
        error);
}

static cJSON *select_names(struct db *db, const char *sql, const struct db_value *arguments,
                           struct message *error)
{
    g_autoptr(cJSON) rows = db_select(db, sql, arguments, error);
    cJSON *names = rows ? cJSON_CreateArray() : NULL;
    const cJSON *row;
    cJSON_ArrayForEach (row, rows)
        cJSON_AddItemToArray(names, json_text(json_string(row, "name", "")));
    return names;
}

cJSON *leases_offered_backends(struct db *db, struct message *error)
{
    return select_names(db, "SELECT DISTINCT backend AS name FROM offers", NULL, error);
}

cJSON *leases_offered_socs(struct db *db, const cJSON *offer, struct message *error)
{
    return select_names(
        db,
        "SELECT soc AS name FROM offers LEFT JOIN json_each(?) AS own ON own.value = soc"
        " WHERE backend = ? ORDER BY own.key NULLS LAST, offers.rowid",
        DB_ARGS(db_json(json_member(offer, "socs")), db_text(json_string(offer, "backend", NULL))),
        error);
}
