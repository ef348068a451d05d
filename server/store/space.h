/* What each user keeps on the disk, and letting go of their jobs' files. */
#ifndef SERVER_STORE_SPACE_H
#define SERVER_STORE_SPACE_H

#include "common/protocol/storage.h"
#include "server/store/db.h"

/* SQL about a row of `jobs`. A graded job may come to count, as when an exam gains its problem. */
#define SPACE_IS_GRADED "asked ->> 'kind' = 'submit' AND asked ->> 'practice' IS NOT TRUE"
/* Its upload is only a copy of a workspace. */
#define SPACE_IS_COPY "asked ->> 'workspace' IS NOT NULL AND NOT (" SPACE_IS_GRADED ")"
#define SPACE_REMOVE_UPLOAD                                                                        \
    "upload_removed = TRUE, upload_bytes = 0, upload_removed_ms = coalesce(upload_removed_ms, now_ms())"
#define SPACE_REMOVE_ARTIFACTS "artifacts_removed = artifacts_hash IS NOT NULL, artifact_bytes = 0"

static inline int64_t space_total(struct space_use use)
{
    return use.upload_bytes + use.artifact_bytes + use.workspace_bytes;
}

/* A walk over the jobs of a user that have files, oldest first. */
struct space_walk {
    int64_t user_id;
    bool only_workspace_jobs;
    enum space_need most_need; /* An upload that is needed more than this stays. */
    int64_t passed_number;
};

int space_read_use(struct db *db, int64_t user_id, struct space_use *use, struct message *error);
/* Returns the bytes of the copies of workspaces that the user's unfinished jobs have. */
int64_t space_count_busy_copies(struct db *db, int64_t user_id, struct message *error);

/* Lists the largest first. */
int space_list_jobs(struct db *db, int64_t user_id, int64_t limit, struct job_files_list *jobs,
                    struct message *error);
/* Gives NULL if the user has no such job. */
int space_find_job(struct db *db, int64_t user_id, const char *id, struct job_files **job,
                   struct message *error);

int space_release_job(struct db *db, const char *id, struct message *error);
/* Releases the files of the next few jobs. Returns 0 if there were none. */
int space_release_next(struct db *db, struct space_walk *walk, struct message *error);

#endif
