/* A job's log grows in logs/JOB, and becomes a blob when the job finishes. It is UTF-8 text. */
#ifndef SERVER_STORE_LOGS_H
#define SERVER_STORE_LOGS_H

#include <stdint.h>

#include "server/store/blobs.h"
#include "server/store/jobs.h"

enum {
    LOGS_LIMIT_BYTES = 16 << 20,
};

int logs_prepare(const char *data, struct message *error);
int64_t logs_size(const char *data, const char *job_id);
/*
 * Adds text that belongs at `offset`. What the log already has of it is skipped, so that a worker
 * may send a piece twice. A log that has reached its limit takes no more.
 */
int logs_write(const char *data, const char *job_id, int64_t offset, const char *text,
               struct message *error);
/* Opens the log of a job, finished or not, for reading. */
int logs_open(const char *data, const struct stored_job *job, struct message *error);
/* Returns whole characters, for g_free, and moves the offset past them. At the end it gives "". */
char *logs_read(const char *data, const struct stored_job *job, int64_t *offset, size_t limit_bytes,
                struct message *error);

typedef struct sealed_log {
    GPtrArray *batch;
    const char *hash; /* NULL if the log is empty, or lost. */
    bool is_lost;
} SealedLog;

/*
 * Makes a blob of a growing log. A verdict does not wait for room, so a failure only loses the log.
 * Any thread may call it.
 */
void logs_seal(const char *data, const char *job_id, struct sealed_log *sealed);
void logs_clear_sealed(struct sealed_log *sealed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SealedLog, logs_clear_sealed)
/* Removes the growing log, once the database names the blob. */
void logs_remove(const char *data, const char *job_id);
/* Removes those that a crash kept from being removed. */
int logs_remove_finished(const char *data, struct db *db, struct message *error);

#endif
