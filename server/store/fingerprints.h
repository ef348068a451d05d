/* The fingerprints and source texts that workers send with results. */
#ifndef SERVER_STORE_FINGERPRINTS_H
#define SERVER_STORE_FINGERPRINTS_H

#include "common/protocol/exams/similarity.h"
#include "common/protocol/result.h"
#include "server/store/db.h"

/* Keeps it, unless the job is practice or a replay. */
int fingerprints_add(struct db *db, const char *job_id, const struct fingerprint *fingerprint,
                     struct message *error);

/* Lists the best job that each had by then, which is the latest among equals. Oldest first. */
int fingerprints_list_entrants(struct db *db, const char *problem, int64_t until_ms,
                               struct entrant_list *entrants, struct message *error);
/* Returns the hashes of the job's marks, as guint64. */
GArray *fingerprints_list_hashes(struct db *db, const char *job_id, struct message *error);
/* Gives the entrant with its marks and files, or NULL if the job has no fingerprint. */
int fingerprints_find(struct db *db, const char *job_id, struct entrant **entrant,
                      struct message *error);

#endif
