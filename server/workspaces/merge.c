#include "server/workspaces/merge.h"

#include <string.h>

#include "server/api/room.h"
#include "server/store/jobs.h"
#include "server/workspaces/entries.h"

enum {
    LISTED_PATHS_BYTES = 300,
};

static const struct message NO_SPACE = {
    "Your space is full. Your account page lists what you can delete.",
    "你的存储空间已满。账号页面列出了可以删除的内容。",
};
static const struct message OLD_WORKER = {
    "What the job wrote could not be kept, since its worker is older than the server. Please tell the administrator.",
    "运行此作业的 worker 版本低于服务器，因此无法保留作业写入的文件。请联系管理员。",
};

/* Removals make room, and a file that was only moved must not lose it to a new one. */
enum phase {
    PHASE_REMOVED,
    PHASE_MOVED,
    PHASE_WRITTEN,
};

struct merge {
    struct db *db;
    const char *id;
    int64_t taken_us;
    GHashTable *versions_then; /* By path. */
    GHashTable *removed_versions;
    int64_t spare_bytes; /* Of the user's space. */
    cJSON *edited;       /* The paths at which the user's edit stayed. */
    cJSON *refused;      /* The paths that the workspace could not take. */
    struct message refusal;
};

/* Every job makes its home's links anew. A new time would give the next job a new blob. */
static bool is_same_link(const struct workspace_entry *entry, const cJSON *present)
{
    return g_str_equal(entry->kind, "link") &&
           g_str_equal(json_string(present, "kind", ""), "link") &&
           g_str_equal(entry->version, json_string(present, "version", ""));
}

/*
 * A written file dates from the start of its command, so that to make it is older than any edit
 * that the command did not see. Its `order` keeps it newer than what the command wrote before it.
 */
static int write_change(struct merge *merge, const cJSON *change, const cJSON *present,
                        struct message *error)
{
    struct workspace_entry entry = {
        json_string(change, "path", ""), json_string(change, "kind", ""),
        json_string(change, "version", ""), json_integer(change, "bytes", 0),
        merge->taken_us + json_integer(change, "order", 0)};
    if (is_same_link(&entry, present))
        return 0;
    int64_t growth = entry.bytes - json_integer(present, "bytes", 0);
    int outcome = ENTRY_NO_ROOM;
    if (growth > merge->spare_bytes)
        *error = NO_SPACE;
    else
        outcome = entries_write(merge->db, merge->id, &entry, error);
    if (outcome == ENTRY_WRITTEN)
        merge->spare_bytes -= growth;
    if (outcome > ENTRY_WRITTEN) {
        merge->refusal = *error;
        cJSON_AddItemToArray(merge->refused, json_text(entry.path));
    }
    return outcome;
}

static enum phase phase_of(const struct merge *merge, const cJSON *change)
{
    if (g_str_equal(json_string(change, "kind", ""), "removed"))
        return PHASE_REMOVED;
    return g_hash_table_contains(merge->removed_versions, json_string(change, "version", ""))
               ? PHASE_MOVED
               : PHASE_WRITTEN;
}

static int merge_change(struct merge *merge, const cJSON *change, struct message *error)
{
    const char *path = json_string(change, "path", "");
    g_autoptr(cJSON) present = NULL;
    if (workspaces_find_entry(merge->db, merge->id, path, &present, error) < 0)
        return -1;
    char *version_then = g_hash_table_lookup(merge->versions_then, path);
    if (g_strcmp0(version_then, json_string(present, "version", NULL)) != 0) {
        cJSON_AddItemToArray(merge->edited, json_text(path));
        return 0;
    }
    if (phase_of(merge, change) != PHASE_REMOVED)
        return write_change(merge, change, present, error);
    if (version_then)
        g_hash_table_add(merge->removed_versions, version_then);
    merge->spare_bytes += json_integer(present, "bytes", 0);
    return workspaces_remove_entry(merge->db, merge->id, path, error);
}

static char *list_briefly(const cJSON *paths)
{
    g_autofree char *all = json_join(paths);
    if (strlen(all) <= LISTED_PATHS_BYTES)
        return g_steal_pointer(&all);
    *g_utf8_find_prev_char(all, all + LISTED_PATHS_BYTES) = '\0';
    return g_strconcat(all, "…", NULL);
}

static int add_notes(const struct merge *merge, const char *job_id, struct message *error)
{
    g_autofree char *edited = list_briefly(merge->edited);
    g_autofree char *refused = list_briefly(merge->refused);
    struct message note;
    MESSAGE_SET(&note,
                "The job changed files that you edited while it ran. Your edits were kept: %s",
                "作业改动了你在其运行期间编辑过的文件。已保留你的编辑：%s", edited);
    if (merge->edited->child && jobs_add_note(merge->db, job_id, &note, error) < 0)
        return -1;
    message_format(note.en, "The workspace did not keep %s. %s", refused, merge->refusal.en);
    message_format(note.zh, "工作区未保留 %s。%s", refused, merge->refusal.zh);
    return merge->refused->child ? jobs_add_note(merge->db, job_id, &note, error) : 0;
}

static int64_t sum_bytes(const cJSON *changes)
{
    int64_t sum = 0;
    const cJSON *change;
    cJSON_ArrayForEach (change, changes)
        sum += json_integer(change, "bytes", 0);
    return sum;
}

static int merge_changes(struct server *server, const cJSON *lease, const char *id,
                         const cJSON *baseline, struct message *error)
{
    const char *job_id = json_string(lease, "job_id", "");
    g_autoptr(cJSON) changes = workspaces_list_changes(server->db, job_id, error);
    int64_t left_bytes;
    if (!changes || room_make(server, json_integer(lease, "user_id", 0), sum_bytes(changes),
                              &left_bytes, error) < 0)
        return -1;
    g_autoptr(GHashTable) versions_then = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *item;
    cJSON_ArrayForEach (item, json_member(baseline, "versions"))
        g_hash_table_insert(versions_then, item->string, item->valuestring);
    g_autoptr(GHashTable) removed_versions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(cJSON) edited = cJSON_CreateArray();
    g_autoptr(cJSON) refused = cJSON_CreateArray();
    struct merge merge = {server->db,
                          id,
                          json_integer(baseline, "taken_us", 0),
                          versions_then,
                          removed_versions,
                          MAX(left_bytes, 0),
                          .edited = edited,
                          .refused = refused};
    for (enum phase phase = PHASE_REMOVED; phase <= PHASE_WRITTEN; phase++)
        cJSON_ArrayForEach (item, changes)
            if (phase_of(&merge, item) == phase && merge_change(&merge, item, error) < 0)
                return -1;
    return add_notes(&merge, job_id, error);
}

int merge_job_changes(struct server *server, const cJSON *lease, const cJSON *result,
                      struct message *error)
{
    const char *id = json_string(json_member(lease, "asked"), "workspace", NULL);
    if (cJSON_IsArray(json_member(result, "changes")))
        return jobs_add_note(server->db, json_string(lease, "job_id", ""), &OLD_WORKER, error);
    g_autoptr(cJSON) baseline = NULL;
    if (id && json_is_true(result, "changes") &&
        workspaces_find_baseline(server->db, id, &baseline, error) < 0)
        return -1;
    return baseline ? merge_changes(server, lease, id, baseline, error) : 0;
}
