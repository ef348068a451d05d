#include "server/store/fingerprints.h"

#include <string.h>

#define ENTRANT "coalesce(asked ->> 'label', users.name)"
#define ENTRANT_COLUMNS                                                                            \
    "jobs.id AS job, " ENTRANT                                                                     \
    " AS name, iif(asked ->> 'label' IS NULL, display_name, NULL) AS display_name"
#define FROM_FINGERPRINTS                                                                          \
    " FROM jobs JOIN fingerprints ON job_number = number JOIN users ON users.id = user_id"

int fingerprints_add(struct db *db, const char *job_id, const struct fingerprint *fingerprint,
                     struct message *error)
{
    const cJSON *marks = fingerprint->marks;
    const cJSON *files = fingerprint->files;
    if (!cJSON_IsArray(marks) || !cJSON_IsObject(files))
        return 0;
    return db_run(db,
                  "INSERT INTO fingerprints SELECT number, ?2, ?3 FROM jobs WHERE id = ?1"
                  " AND NOT asked ->> 'practice' AND asked ->> 'replay_of' IS NULL",
                  DB_ARGS(db_text(job_id), db_json(marks), db_json(files)), error);
}

int fingerprints_list_entrants(struct db *db, const char *problem, int64_t until_ms,
                               struct entrant_list *entrants, struct message *error)
{
    return db_list(db, entrant, entrants,
                   "WITH tries AS (SELECT number, " ENTRANT_COLUMNS ","
                   " row_number() OVER (PARTITION BY " ENTRANT
                   " ORDER BY score DESC, number DESC) AS place" FROM_FINGERPRINTS
                   " WHERE problem = ? AND finished_ms <= ?)"
                   " SELECT job, name, display_name FROM tries WHERE place = 1 ORDER BY number",
                   DB_ARGS(db_text(problem), db_integer(until_ms)), error);
}

/* A hash is the number after a bracket. Parsing every mark as JSON takes ten times as long. */
GArray *fingerprints_list_hashes(struct db *db, const char *job_id, struct message *error)
{
    cleanup_list(text) marks = {0};
    if (db_list_texts(db, &marks, "SELECT marks" FROM_FINGERPRINTS " WHERE jobs.id = ?",
                      DB_ARGS(db_text(job_id)), error) < 0)
        return NULL;
    GArray *hashes = g_array_new(false, false, sizeof(guint64));
    for (const char *rest = marks.count > 0 ? marks.items[0] : ""; (rest = strchr(rest, '['));) {
        if (!g_ascii_isdigit(*++rest))
            continue;
        guint64 hash = g_ascii_strtoull(rest, NULL, 10);
        g_array_append_val(hashes, hash);
    }
    return hashes;
}

int fingerprints_find(struct db *db, const char *job_id, struct entrant **entrant,
                      struct message *error)
{
    return db_find(db, entrant, entrant,
                   "SELECT " ENTRANT_COLUMNS ", marks, files" FROM_FINGERPRINTS
                   " WHERE jobs.id = ?",
                   DB_ARGS(db_text(job_id)), error);
}
