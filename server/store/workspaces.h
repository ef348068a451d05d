/* The tables of workspaces and of their entries, whose contents are blobs. */
#ifndef SERVER_STORE_WORKSPACES_H
#define SERVER_STORE_WORKSPACES_H

#include "common/protocol/workspace.h"
#include "server/store/jobs.h"

#define DECLARATIONS "server/store/workspaces.def"
#include "common/record/declare.h"

/* Returns an id for a new workspace, for g_free. */
char *workspaces_make_id(void);
/* `problem` may be NULL. */
int workspaces_add(struct db *db, const char *id, int64_t user_id, const char *name,
                   const char *problem, struct message *error);
/* Gives NULL if the user has no such workspace. */
int workspaces_find(struct db *db, int64_t user_id, const char *id,
                    struct workspace_summary **workspace, struct message *error);
int workspaces_list(struct db *db, int64_t user_id, struct workspace_summary_list *workspaces,
                    struct message *error);
/* What is NULL stays as it is. */
int workspaces_change(struct db *db, const char *id, const char *name, const char *problem,
                      struct message *error);
int workspaces_remove(struct db *db, const char *id, struct message *error);

/*
 * These go with the first and the last commit of any job. An import that asked for a workspace of
 * its own gets it with the first, and loses it with the last if it is still empty.
 */
int workspaces_note_new_job(struct db *db, const struct stored_job *job, struct message *error);
int workspaces_note_ended_job(struct db *db, const char *job_id, struct message *error);

/* A list is sorted by path. */
int workspaces_list_entries(struct db *db, const char *id, struct workspace_entry_list *entries,
                            struct message *error);
/* Lists the entry at the path, and those below it. */
int workspaces_list_tree(struct db *db, const char *id, const char *path,
                         struct workspace_entry_list *entries, struct message *error);
int workspaces_find_entry(struct db *db, const char *id, const char *path,
                          struct workspace_entry **entry, struct message *error);
/* Replaces what is at the path. The caller holds a transaction. */
int workspaces_put_entry(struct db *db, const char *id, const struct workspace_entry *entry,
                         struct message *error);
int workspaces_remove_entry(struct db *db, const char *id, const char *path, struct message *error);
/* Fills in only `entry_count` and `bytes`. */
int workspaces_find_sums(struct db *db, const char *id, struct workspace_summary **sums,
                         struct message *error);

int workspaces_set_baseline(struct db *db, const char *id, const cJSON *versions, int64_t taken_us,
                            struct message *error);
int workspaces_find_baseline(struct db *db, const char *id, struct baseline **baseline,
                             struct message *error);

/* What a running job has changed. They go with its lease. */
int workspaces_set_changes(struct db *db, const char *job_id, struct workspace_change_list changes,
                           struct message *error);
int workspaces_list_changes(struct db *db, const char *job_id,
                            struct workspace_change_list *changes, struct message *error);

#endif
