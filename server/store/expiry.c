#include "server/store/expiry.h"

#include "server/store/space.h"

#define IS_OLD                                                                                     \
    " WHERE number BETWEEN ?1 AND ?2 AND ?3 > 0 AND finished_ms < now_ms() - ?3 * 86400e3"
#define SPAN_ARGS(span, days)                                                                      \
    DB_ARGS(db_integer((span).first), db_integer((span).last), db_real(days))

#define RELEASE_UPLOADS(condition)                                                                 \
    "UPDATE jobs SET " SPACE_REMOVE_UPLOAD IS_OLD " AND NOT upload_removed AND " condition         \
    " RETURNING id"

int expiry_release_uploads(struct db *db, struct job_span span, double days, struct text_list *jobs,
                           struct message *error)
{
    return db_list_texts(db, jobs, RELEASE_UPLOADS("NOT (" SPACE_IS_GRADED ")"),
                         SPAN_ARGS(span, days), error);
}

int expiry_release_workspace_uploads(struct db *db, struct job_span span, double days,
                                     struct text_list *jobs, struct message *error)
{
    return db_list_texts(db, jobs, RELEASE_UPLOADS(SPACE_IS_COPY), SPAN_ARGS(span, days), error);
}

/* A job gets its chip once a project is found in it. */
int expiry_release_invalid_uploads(struct db *db, struct job_span span, double days,
                                   struct text_list *jobs, struct message *error)
{
    return db_list_texts(db, jobs,
                         RELEASE_UPLOADS("verdict = 'invalid_submission' AND soc IS NULL"),
                         SPAN_ARGS(span, days), error);
}

int expiry_release_artifacts(struct db *db, struct job_span span, double days,
                             struct text_list *jobs, struct message *error)
{
    return db_list_texts(db, jobs,
                         "UPDATE jobs SET " SPACE_REMOVE_ARTIFACTS IS_OLD
                         " AND NOT artifacts_removed"
                         " AND artifacts_hash IS NOT NULL RETURNING id",
                         SPAN_ARGS(span, days), error);
}

int expiry_list_released(struct db *db, int limit, struct text_list *hashes, struct message *error)
{
    return db_list_texts(db, hashes, "SELECT hash FROM released_blobs ORDER BY hash LIMIT ?",
                         DB_ARGS(db_integer(limit)), error);
}

int expiry_forget_released(struct db *db, struct text_list hashes, struct message *error)
{
    g_autoptr(cJSON) list = cJSON_CreateStringArray(hashes.items, (int)hashes.count);
    return db_run(db, "DELETE FROM released_blobs WHERE hash IN (SELECT value FROM json_each(?))",
                  DB_ARGS(db_json(list)), error);
}

int64_t expiry_is_kept(struct db *db, const char *hash, struct message *error)
{
    return db_count(db, "SELECT 1 FROM kept_blobs WHERE hash = ?", DB_ARGS(db_text(hash)), error);
}

int64_t expiry_has_jobs_after(struct db *db, struct job_span span, struct message *error)
{
    return db_count(db, "SELECT 1 FROM jobs WHERE number > ?", DB_ARGS(db_integer(span.last)),
                    error);
}
