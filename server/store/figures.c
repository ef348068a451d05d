#include "server/store/figures.h"

#include "common/protocol/verdict.h"

/* A series that is there at 0 lets a query see its first rise. */
#define BACKENDS "(SELECT column1 AS name FROM (VALUES ('cpu'), ('npu'), ('any')))"
#define QUEUED_FOR_BACKEND " FROM jobs WHERE state = 'queued' AND coalesce(backend, 'any') = name)"
#define NAMED_WORKERS "(SELECT * FROM workers WHERE name IN (SELECT value FROM json_each(?1)))"

int figures_unfinished_jobs(struct db *db, struct sample_list *samples, struct message *error)
{
    return db_list(db, sample, samples,
                   "SELECT 'queued' AS label, name AS second_label,"
                   " (SELECT count(*)" QUEUED_FOR_BACKEND " AS value FROM " BACKENDS
                   " UNION ALL SELECT 'running', name,"
                   " (SELECT count(*) FROM leases WHERE offer ->> 'backend' = name)"
                   " FROM " BACKENDS " WHERE name != 'any'",
                   NULL, error);
}

int figures_longest_waits_s(struct db *db, struct sample_list *samples, struct message *error)
{
    return db_list(
        db, sample, samples,
        "SELECT name AS label, (SELECT coalesce(now_ms() - min(created_ms), 0) / 1e3" QUEUED_FOR_BACKEND
        " AS value FROM " BACKENDS,
        NULL, error);
}

int figures_verdicts(struct db *db, struct sample_list *samples, struct message *error)
{
    g_autoptr(cJSON) names = cJSON_CreateArray();
    for (enum verdict verdict = VERDICT_NONE + 1; verdict < VERDICT_COUNT; verdict++)
        cJSON_AddItemToArray(names, json_text(verdict_name(verdict)));
    return db_list(db, sample, samples,
                   "SELECT names.value AS label, coalesce(count, 0) AS value"
                   " FROM json_each(?) AS names LEFT JOIN verdict_counts ON verdict = names.value",
                   DB_ARGS(db_json(names)), error);
}

int figures_card_seconds(struct db *db, struct sample_list *samples, struct message *error)
{
    return db_list(db, sample, samples, "SELECT total(used_us) / 1e6 AS value FROM users", NULL,
                   error);
}

int figures_workers(struct db *db, const cJSON *names, struct sample_list *samples,
                    struct message *error)
{
    return db_list(db, sample, samples,
                   "SELECT backends.name AS label, (SELECT count(*) FROM " NAMED_WORKERS
                   " WHERE offer ->> 'backend' = backends.name AND NOT draining) AS value"
                   " FROM " BACKENDS " AS backends WHERE backends.name != 'any'",
                   DB_ARGS(db_json(names)), error);
}

int figures_chips(struct db *db, const cJSON *names, struct sample_list *samples,
                  struct message *error)
{
    return db_list(
        db, sample, samples,
        "SELECT chip.value ->> 'soc' AS label,"
        " iif(chip.value ->> 'healthy', 'healthy', 'sick') AS second_label, count(*) AS value"
        " FROM " NAMED_WORKERS ", json_each(offer, '$.chips') AS chip"
        " WHERE chip.type = 'object' GROUP BY 1, 2",
        DB_ARGS(db_json(names)), error);
}
