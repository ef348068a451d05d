#include "server/jobs/replay.h"

cJSON *replay_asked(struct db *db, const char *id, struct message *error)
{
    g_autoptr(cJSON) job = NULL;
    if (db_get(db, &job,
               "SELECT asked, id AS replay_of, problem, problem_version, backend, soc, toolkit,"
               " iif(problem IS NULL, NULL, seed) AS seed FROM jobs WHERE id = ?",
               DB_ARGS(db_text(id)), error) < 0)
        return NULL;
    if (!job) {
        message_set_english(error, "there is no job %s", id);
        return NULL;
    }
    cJSON *asked = cJSON_DetachItemFromObjectCaseSensitive(job, "asked");
    const cJSON *pin;
    cJSON_ArrayForEach (pin, job)
        if (!cJSON_IsNull(pin))
            json_set(asked, pin->string, cJSON_Duplicate(pin, true));
    return asked;
}
