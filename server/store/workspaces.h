/* The tables of workspaces and of their entries, whose contents are blobs. */
#ifndef SERVER_STORE_WORKSPACES_H
#define SERVER_STORE_WORKSPACES_H

#include "server/store/db.h"

struct workspace_entry {
    const char *path;
    const char *kind;    /* "file", "program", "link" or "folder". */
    const char *version; /* The hash of its bytes. */
    int64_t bytes;
    int64_t changed_us;
};

/* Returns an id for a new workspace, for g_free. */
char *workspaces_make_id(void);
/* `problem` may be NULL. */
int workspaces_add(struct db *db, const char *id, int64_t user_id, const char *name,
                   const char *problem, struct message *error);
/* Gives the document without its entries, or NULL if the user has no such workspace. */
int workspaces_find(struct db *db, int64_t user_id, const char *id, cJSON **workspace,
                    struct message *error);
cJSON *workspaces_list(struct db *db, int64_t user_id, struct message *error);
/* What is NULL stays as it is. */
int workspaces_change(struct db *db, const char *id, const char *name, const char *problem,
                      struct message *error);
int workspaces_remove(struct db *db, const char *id, struct message *error);

/*
 * These go with the first and the last commit of any job. An import that asked for a workspace of
 * its own gets it with the first, and loses it with the last if it is still empty.
 */
int workspaces_note_new_job(struct db *db, const cJSON *record, struct message *error);
int workspaces_note_ended_job(struct db *db, const char *job_id, struct message *error);

/* An entry is read as {path, kind, bytes, version, changed_us}. A list is sorted by path. */
cJSON *workspaces_list_entries(struct db *db, const char *id, struct message *error);
/* Lists the entry at the path, and those below it. */
cJSON *workspaces_list_tree(struct db *db, const char *id, const char *path, struct message *error);
int workspaces_find_entry(struct db *db, const char *id, const char *path, cJSON **entry,
                          struct message *error);
/* Replaces what is at the path. The caller holds a transaction. */
int workspaces_put_entry(struct db *db, const char *id, const struct workspace_entry *entry,
                         struct message *error);
int workspaces_remove_entry(struct db *db, const char *id, const char *path, struct message *error);
/* Gives {entry_count, bytes}. */
int workspaces_find_sums(struct db *db, const char *id, cJSON **sums, struct message *error);

/* A baseline is {taken_us, versions}, the latter an object by path. */
int workspaces_set_baseline(struct db *db, const char *id, const cJSON *versions, int64_t taken_us,
                            struct message *error);
int workspaces_find_baseline(struct db *db, const char *id, cJSON **baseline,
                             struct message *error);

/* What a running job has changed: {path, kind, version, bytes, order}. They go with its lease. */
int workspaces_set_changes(struct db *db, const char *job_id, const cJSON *changes,
                           struct message *error);
cJSON *workspaces_list_changes(struct db *db, const char *job_id, struct message *error);

#endif
