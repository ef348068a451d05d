#include "server/store/workers.h"

#define ADD_TARGETS                                                                                \
    "INSERT OR IGNORE INTO targets SELECT offer ->> 'backend', soc.value, toolkit.value"           \
    " FROM workers, json_each(offer, '$.socs') AS soc, json_each(offer, '$.toolkits') AS toolkit"

int workers_record(struct db *db, const struct offer *offer, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int changed = db_run(db,
                         "INSERT INTO workers (name, offer) VALUES (?1, ?2)"
                         " ON CONFLICT DO UPDATE SET offer = ?2 WHERE offer != ?2",
                         DB_ARGS(db_text(offer->worker), db_record(offer, offer)), error);
    if (changed <= 0)
        return changed;
    if (db_run(db, ADD_TARGETS " WHERE name = ?", DB_ARGS(db_text(offer->worker)), error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int workers_list(struct db *db, struct worker_report_list *workers, struct message *error)
{
    return db_list(
        db, worker_report, workers,
        "SELECT name, draining, jobs, offer ->> 'backend' AS backend, offer -> 'socs' AS socs,"
        " offer -> 'toolkits' AS toolkits, offer -> 'chips' AS chips FROM workers LEFT JOIN"
        " (SELECT worker, json_group_array(job_id) AS jobs FROM leases"
        " GROUP BY worker) ON worker = name ORDER BY name",
        NULL, error);
}

int workers_is_draining(struct db *db, const char *name, struct message *error)
{
    return (int)db_count(db, "SELECT draining FROM workers WHERE name = ?", DB_ARGS(db_text(name)),
                         error);
}

int workers_set_draining(struct db *db, const char *name, bool draining, struct message *error)
{
    return db_run(db, "UPDATE workers SET draining = ? WHERE name = ?",
                  DB_ARGS(db_integer(draining), db_text(name)), error);
}

int workers_forget(struct db *db, const char *name, struct message *error)
{
    int found = db_run(db, "DELETE FROM workers WHERE name = ?", DB_ARGS(db_text(name)), error);
    if (found > 0 && db_script(db, "DELETE FROM targets;" ADD_TARGETS, error) < 0)
        return -1;
    return found;
}

int workers_list_targets(struct db *db, struct target_list *targets, struct message *error)
{
    return db_list(db, target, targets, "SELECT backend, soc, toolkit FROM targets ORDER BY rowid",
                   NULL, error);
}
