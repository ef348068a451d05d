/*
 * The tables of workspaces and of their entries. Contents lie in the database, not among the blobs:
 * an editor saves every second, and a job's changes commit together with its verdict.
 */
#ifndef SERVER_STORE_WORKSPACES_H
#define SERVER_STORE_WORKSPACES_H

#include "server/store/db.h"

struct workspace_entry {
    const char *path;
    const char *kind; /* "file", "program", "link" or "folder". */
    GBytes *content;
    int64_t changed_us;
};

/* Returns the new workspace's id, for g_free. `problem` may be NULL. */
char *workspaces_add(struct db *db, int64_t user_id, const char *name, const char *problem,
                     struct message *error);
/* Gives the document without its entries, or NULL if the user has no such workspace. */
int workspaces_find(struct db *db, int64_t user_id, const char *id, cJSON **workspace,
                    struct message *error);
cJSON *workspaces_list(struct db *db, int64_t user_id, struct message *error);
/* What is NULL stays as it is. */
int workspaces_change(struct db *db, const char *id, const char *name, const char *problem,
                      struct message *error);
int workspaces_set_last_job(struct db *db, const char *id, const char *job_id,
                            struct message *error);
int workspaces_remove(struct db *db, const char *id, struct message *error);

/* An entry is read as {path, kind, bytes, version, changed_us}. A list is sorted by path. */
cJSON *workspaces_list_entries(struct db *db, const char *id, struct message *error);
/* Lists the entry at the path, and those below it. */
cJSON *workspaces_list_tree(struct db *db, const char *id, const char *path, struct message *error);
int workspaces_find_entry(struct db *db, const char *id, const char *path, cJSON **entry,
                          struct message *error);
GBytes *workspaces_read_entry(struct db *db, const char *id, const char *path,
                              struct message *error);
/* Replaces what is at the path. The caller holds a transaction. */
int workspaces_put_entry(struct db *db, const char *id, const struct workspace_entry *entry,
                         struct message *error);
int workspaces_remove_entry(struct db *db, const char *id, const char *path, struct message *error);
/* Gives {entry_count, bytes}. */
int workspaces_find_sums(struct db *db, const char *id, cJSON **sums, struct message *error);

/* A baseline is {taken_us, versions}. */
int workspaces_set_baseline(struct db *db, const char *id, const cJSON *entries, int64_t taken_us,
                            struct message *error);
int workspaces_find_baseline(struct db *db, const char *id, cJSON **baseline,
                             struct message *error);

#endif
