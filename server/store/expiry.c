#include "server/store/expiry.h"

#define IS_OLD                                                                                     \
    " WHERE number BETWEEN ?1 AND ?2 AND ?3 > 0 AND finished_ms < now_ms() - ?3 * 86400e3"
#define SPAN_ARGS(span, days)                                                                      \
    DB_ARGS(db_integer((span).first), db_integer((span).last), db_real(days))

/* Any such job may come to count, as when an exam gains a problem or a regrade changes scores. */
#define IS_GRADED "asked ->> 'kind' = 'submit' AND asked ->> 'practice' IS NOT TRUE"
#define RELEASE_UPLOADS(condition)                                                                 \
    "UPDATE jobs SET upload_removed = TRUE" IS_OLD " AND NOT upload_removed" condition             \
    " AND NOT (" IS_GRADED ") RETURNING id AS job, upload_hash AS hash"

cJSON *expiry_release_uploads(struct db *db, struct job_span span, double days,
                              struct message *error)
{
    return db_select(db, RELEASE_UPLOADS(""), SPAN_ARGS(span, days), error);
}

cJSON *expiry_release_workspace_uploads(struct db *db, struct job_span span, double days,
                                        struct message *error)
{
    return db_select(db, RELEASE_UPLOADS(" AND asked ->> 'workspace' IS NOT NULL"),
                     SPAN_ARGS(span, days), error);
}

cJSON *expiry_release_artifacts(struct db *db, struct job_span span, double days,
                                struct message *error)
{
    return db_select(db,
                     "UPDATE jobs SET artifacts_removed = TRUE" IS_OLD " AND NOT artifacts_removed"
                     " AND artifacts_hash IS NOT NULL RETURNING id AS job, artifacts_hash AS hash",
                     SPAN_ARGS(span, days), error);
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
