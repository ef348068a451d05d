#include "server/store/fingerprints.h"

#define ENTRANT "coalesce(asked ->> 'label', users.name)"
#define FROM_FINGERPRINTS                                                                          \
    " FROM jobs JOIN fingerprints ON job_number = number JOIN users ON users.id = user_id"

int fingerprints_add(struct db *db, const char *job_id, const cJSON *result, struct message *error)
{
    const cJSON *marks = json_member(json_member(result, "fingerprint"), "marks");
    const cJSON *files = json_member(json_member(result, "fingerprint"), "files");
    if (!cJSON_IsArray(marks) || !cJSON_IsObject(files))
        return 0;
    return db_run(db,
                  "INSERT INTO fingerprints SELECT number, ?2, ?3 FROM jobs WHERE id = ?1"
                  " AND NOT asked ->> 'practice' AND asked ->> 'replay_of' IS NULL",
                  DB_ARGS(db_text(job_id), db_json(marks), db_json(files)), error);
}

cJSON *fingerprints_list_entrants(struct db *db, const char *problem, int limit,
                                  struct message *error)
{
    return db_select(db,
                     "WITH tries AS (SELECT number, jobs.id AS job, " ENTRANT " AS name,"
                     " row_number() OVER (PARTITION BY " ENTRANT
                     " ORDER BY score DESC, number DESC) AS place" FROM_FINGERPRINTS
                     " WHERE problem = ?)"
                     " SELECT job, name, (SELECT group_concat(value ->> 0) FROM json_each(marks))"
                     " AS hashes FROM tries JOIN fingerprints ON job_number = number"
                     " WHERE place = 1 ORDER BY number DESC LIMIT ?",
                     DB_ARGS(db_text(problem), db_integer(limit)), error);
}

int fingerprints_find(struct db *db, const char *job_id, cJSON **entrant, struct message *error)
{
    return db_get(db, entrant,
                  "SELECT jobs.id AS job, " ENTRANT " AS name, marks, files" FROM_FINGERPRINTS
                  " WHERE jobs.id = ?",
                  DB_ARGS(db_text(job_id)), error);
}
