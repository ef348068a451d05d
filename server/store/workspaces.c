#include "server/store/workspaces.h"

#include "server/store/secret.h"

enum {
    ID_BYTES = 8,
};

#define SELECT_WORKSPACE                                                                           \
    "SELECT id, name, problem, entry_count, bytes, last_job, created_ms, changed_ms,"              \
    " (SELECT id FROM jobs INDEXED BY unfinished_jobs"                                             \
    "  WHERE jobs.user_id = workspaces.user_id AND state != 'finished'"                            \
    "  AND asked ->> 'workspace' = workspaces.id AND asked ->> 'kind' != 'submit') AS busy_with"   \
    " FROM workspaces WHERE user_id = ?"

#define SELECT_ENTRY                                                                               \
    "SELECT path, kind, bytes, version, changed_us FROM workspace_entries"                         \
    " WHERE workspace_id = ?1"

char *workspaces_make_id(void)
{
    return secret_random(ID_BYTES);
}

int workspaces_add(struct db *db, const char *id, int64_t user_id, const char *name,
                   const char *problem, struct message *error)
{
    return db_run(db,
                  "INSERT INTO workspaces (id, user_id, name, problem, created_ms, changed_ms)"
                  " VALUES (?, ?, ?, ?, now_ms(), now_ms())",
                  DB_ARGS(db_text(id), db_integer(user_id), db_text(name), db_text(problem)),
                  error);
}

int workspaces_find(struct db *db, int64_t user_id, const char *id,
                    struct workspace_summary **workspace, struct message *error)
{
    return db_find(db, workspace_summary, workspace, SELECT_WORKSPACE " AND id = ?",
                   DB_ARGS(db_integer(user_id), db_text(id)), error);
}

int workspaces_list(struct db *db, int64_t user_id, struct workspace_summary_list *workspaces,
                    struct message *error)
{
    return db_list(db, workspace_summary, workspaces, SELECT_WORKSPACE " ORDER BY changed_ms DESC",
                   DB_ARGS(db_integer(user_id)), error);
}

int workspaces_change(struct db *db, const char *id, const char *name, const char *problem,
                      struct message *error)
{
    return db_run(db,
                  "UPDATE workspaces SET name = coalesce(?, name), problem = coalesce(?, problem)"
                  " WHERE id = ?",
                  DB_ARGS(db_text(name), db_text(problem), db_text(id)), error);
}

int workspaces_remove(struct db *db, const char *id, struct message *error)
{
    return db_run(db, "DELETE FROM workspaces WHERE id = ?", DB_ARGS(db_text(id)), error);
}

int workspaces_note_new_job(struct db *db, const struct stored_job *job, struct message *error)
{
    const struct job_request *asked = job->asked;
    const char *id = asked->workspace;
    if (!id || asked->replay_of)
        return 0;
    if (asked->new_workspace_name && workspaces_add(db, id, job->user_id, asked->new_workspace_name,
                                                    asked->new_workspace_problem, error) < 0)
        return -1;
    if (asked->options.kind == JOB_IMPORT &&
        workspaces_set_baseline(db, id, NULL, g_get_real_time(), error) < 0)
        return -1;
    return db_run(db, "UPDATE workspaces SET last_job = ? WHERE id = ?",
                  DB_ARGS(db_text(job->id), db_text(id)), error);
}

int workspaces_note_ended_job(struct db *db, const char *job_id, struct message *error)
{
    return db_run(
        db,
        "DELETE FROM workspaces WHERE entry_count = 0 AND id = (SELECT asked ->> 'workspace'"
        " FROM jobs WHERE jobs.id = ? AND asked ->> 'new_workspace_name' IS NOT NULL)",
        DB_ARGS(db_text(job_id)), error);
}

int workspaces_list_entries(struct db *db, const char *id, struct workspace_entry_list *entries,
                            struct message *error)
{
    return db_list(db, workspace_entry, entries, SELECT_ENTRY " ORDER BY path",
                   DB_ARGS(db_text(id)), error);
}

/* The character after the slash is '0', so the range holds all that is below the path. */
int workspaces_list_tree(struct db *db, const char *id, const char *path,
                         struct workspace_entry_list *entries, struct message *error)
{
    return db_list(db, workspace_entry, entries,
                   SELECT_ENTRY " AND path >= ?2 AND path < ?2 || '0'"
                                " AND (path = ?2 OR path > ?2 || '/') ORDER BY path",
                   DB_ARGS(db_text(id), db_text(path)), error);
}

int workspaces_find_entry(struct db *db, const char *id, const char *path,
                          struct workspace_entry **entry, struct message *error)
{
    return db_find(db, workspace_entry, entry, SELECT_ENTRY " AND path = ?2",
                   DB_ARGS(db_text(id), db_text(path)), error);
}

int workspaces_put_entry(struct db *db, const char *id, const struct workspace_entry *entry,
                         struct message *error)
{
    if (workspaces_remove_entry(db, id, entry->path, error) < 0)
        return -1;
    return db_run(db, "INSERT INTO workspace_entries VALUES (?, ?, ?, ?, ?, ?)",
                  DB_ARGS(db_text(id), db_text(entry->path), db_text(entry_kind_name(entry->kind)),
                          db_text(entry->version), db_integer(entry->changed_us),
                          db_integer(entry->bytes)),
                  error);
}

int workspaces_remove_entry(struct db *db, const char *id, const char *path, struct message *error)
{
    return db_run(db, "DELETE FROM workspace_entries WHERE workspace_id = ? AND path = ?",
                  DB_ARGS(db_text(id), db_text(path)), error);
}

int workspaces_find_sums(struct db *db, const char *id, struct workspace_summary **sums,
                         struct message *error)
{
    return db_find(db, workspace_summary, sums,
                   "SELECT entry_count, bytes FROM workspaces WHERE id = ?", DB_ARGS(db_text(id)),
                   error);
}

int workspaces_set_baseline(struct db *db, const char *id, const cJSON *versions, int64_t taken_us,
                            struct message *error)
{
    return db_run(db, "REPLACE INTO workspace_baselines VALUES (?, ?, coalesce(?, '{}'))",
                  DB_ARGS(db_text(id), db_integer(taken_us), db_json(versions)), error);
}

int workspaces_find_baseline(struct db *db, const char *id, struct baseline **baseline,
                             struct message *error)
{
    return db_find(db, baseline, baseline,
                   "SELECT taken_us, versions FROM workspace_baselines WHERE workspace_id = ?",
                   DB_ARGS(db_text(id)), error);
}

int workspaces_set_changes(struct db *db, const char *job_id, struct workspace_change_list changes,
                           struct message *error)
{
    g_autoptr(cJSON) rows = record_list_to_json(workspace_change_type(), ANY_LIST(changes));
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction ||
        db_run(db, "DELETE FROM job_changes WHERE job_id = ?", DB_ARGS(db_text(job_id)), error) <
            0 ||
        db_run(db,
               "INSERT INTO job_changes SELECT ?, key, value ->> 'path', value ->> 'kind',"
               " value ->> 'version', value ->> 'bytes', value ->> 'order' FROM json_each(?)",
               DB_ARGS(db_text(job_id), db_json(rows)), error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int workspaces_list_changes(struct db *db, const char *job_id,
                            struct workspace_change_list *changes, struct message *error)
{
    return db_list(db, workspace_change, changes,
                   "SELECT path, kind, version, bytes, time_order AS \"order\" FROM job_changes"
                   " WHERE job_id = ? ORDER BY number",
                   DB_ARGS(db_text(job_id)), error);
}
