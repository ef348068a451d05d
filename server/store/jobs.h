/*
 * The table of jobs. A job is read as a document, which is what the API shows, or as a record,
 * which is what the server needs: {id, user_id, state, asked, upload_hash, view_key, log_hash,
 * lease_id}.
 */
#ifndef SERVER_STORE_JOBS_H
#define SERVER_STORE_JOBS_H

#include "server/store/db.h"

struct new_job {
    int64_t user_id;
    const cJSON *asked;
    const char *upload_hash;
    const char *idempotency_key; /* May be NULL. */
};

/* Returns the record. */
cJSON *jobs_add(struct db *db, const struct new_job *job, struct message *error);
/* These give a record, or NULL if there is none. */
int jobs_find(struct db *db, const char *id, cJSON **record, struct message *error);
int jobs_find_by_key(struct db *db, int64_t user_id, const char *idempotency_key, cJSON **record,
                     struct message *error);
/* Takes a record or a document. */
bool jobs_is_finished(const cJSON *job);

cJSON *jobs_document(struct db *db, const char *id, struct message *error);
/* Returns documents without their reports, newest first, older than the job `before_id` if given.
 */
cJSON *jobs_list(struct db *db, int64_t user_id, const char *before_id, int limit,
                 struct message *error);
int64_t jobs_count_unfinished(struct db *db, int64_t user_id, struct message *error);
/* Both return rows of {name, count}. */
cJSON *jobs_count_by_state(struct db *db, struct message *error);
cJSON *jobs_count_by_verdict(struct db *db, struct message *error);

/* The steps of a job's life. server/queue.c takes them. */
int jobs_start(struct db *db, const char *id, const char *backend, struct message *error);
int jobs_assign(struct db *db, const char *id, const cJSON *assignment, struct message *error);
int jobs_set_artifacts(struct db *db, const char *id, const char *hash, struct message *error);
int jobs_request_cancel(struct db *db, const char *id, struct message *error);
int jobs_requeue(struct db *db, const char *id, bool keep_target, bool lease_was_lost,
                 struct message *error);
int jobs_finish(struct db *db, const char *id, const cJSON *result, const char *log_hash,
                struct message *error);

#endif
