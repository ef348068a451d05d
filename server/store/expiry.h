/* Which files may go: those of old jobs, and those that no row names any more. */
#ifndef SERVER_STORE_EXPIRY_H
#define SERVER_STORE_EXPIRY_H

#include "server/store/db.h"

struct job_span {
    int64_t first, last; /* Jobs' numbers. */
};

/*
 * These mark the files of jobs that finished more than `days` ago as removed, and list their
 * ids. 0 days releases nothing. A graded job's upload is released only if it was no project.
 */
int expiry_release_uploads(struct db *db, struct job_span span, double days, struct text_list *jobs,
                           struct message *error);
int expiry_release_workspace_uploads(struct db *db, struct job_span span, double days,
                                     struct text_list *jobs, struct message *error);
int expiry_release_invalid_uploads(struct db *db, struct job_span span, double days,
                                   struct text_list *jobs, struct message *error);
int expiry_release_artifacts(struct db *db, struct job_span span, double days,
                             struct text_list *jobs, struct message *error);

/* The hashes of blobs that a row has let go of. Another row may still name them. */
int expiry_list_released(struct db *db, int limit, struct text_list *hashes, struct message *error);
int expiry_forget_released(struct db *db, struct text_list hashes, struct message *error);

/* These return 1 or 0. */
int64_t expiry_is_kept(struct db *db, const char *hash, struct message *error);
int64_t expiry_has_jobs_after(struct db *db, struct job_span span, struct message *error);

#endif
