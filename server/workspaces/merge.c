#include "server/workspaces/merge.h"

#include <string.h>

#include "server/space/claims.h"
#include "server/store/jobs.h"
#include "server/workspaces/entries.h"

enum {
    LISTED_PATHS_BYTES = 300,
};

static const struct message NO_SPACE = {
    "Your space is full. Your account page lists what you can delete.",
    "你的存储空间已满。账号页面列出了可以删除的内容。",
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
    int64_t spare_bytes;       /* Of the user's space. */
    struct text_list *edited;  /* The paths at which the user's edit stayed. */
    struct text_list *refused; /* The paths that the workspace could not take. */
    struct message refusal;
};

/* Every job makes its home's links anew. A new time would give the next job a new blob. */
static bool is_same_link(const struct workspace_entry *entry, const struct workspace_entry *present)
{
    return present && entry->kind == ENTRY_LINK && present->kind == ENTRY_LINK &&
           g_str_equal(entry->version, present->version);
}

/*
 * A written file dates from the start of its command, so that to make it is older than any edit
 * that the command did not see. Its `order` keeps it newer than what the command wrote before it.
 */
static int write_change(struct merge *merge, const struct workspace_change *change,
                        const struct workspace_entry *present, struct message *error)
{
    struct workspace_entry entry = {change->path, change->kind, change->version, change->bytes,
                                    merge->taken_us + change->order};
    if (is_same_link(&entry, present))
        return 0;
    int64_t growth = entry.bytes - (present ? present->bytes : 0);
    int outcome = ENTRY_NO_ROOM;
    if (growth > merge->spare_bytes)
        *error = NO_SPACE;
    else
        outcome = entries_write(merge->db, merge->id, &entry, error);
    if (outcome == ENTRY_WRITTEN)
        merge->spare_bytes -= growth;
    if (outcome > ENTRY_WRITTEN) {
        merge->refusal = *error;
        text_list_add(merge->refused, entry.path);
    }
    return outcome;
}

static enum phase phase_of(const struct merge *merge, const struct workspace_change *change)
{
    if (change->kind == ENTRY_REMOVED)
        return PHASE_REMOVED;
    return g_hash_table_contains(merge->removed_versions, change->version) ? PHASE_MOVED
                                                                           : PHASE_WRITTEN;
}

static int merge_change(struct merge *merge, const struct workspace_change *change,
                        struct message *error)
{
    const char *path = change->path;
    cleanup_record(workspace_entry) present = NULL;
    if (workspaces_find_entry(merge->db, merge->id, path, &present, error) < 0)
        return -1;
    char *version_then = g_hash_table_lookup(merge->versions_then, path);
    if (g_strcmp0(version_then, present ? present->version : NULL) != 0) {
        text_list_add(merge->edited, path);
        return 0;
    }
    if (phase_of(merge, change) != PHASE_REMOVED)
        return write_change(merge, change, present, error);
    if (version_then)
        g_hash_table_add(merge->removed_versions, version_then);
    merge->spare_bytes += present ? present->bytes : 0;
    return workspaces_remove_entry(merge->db, merge->id, path, error);
}

static char *list_briefly(const struct text_list *paths)
{
    g_autofree char *all = text_list_join(*paths);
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
    if (merge->edited->count && jobs_add_note(merge->db, job_id, &note, error) < 0)
        return -1;
    message_format(note.en, "The workspace did not keep %s. %s", refused, merge->refusal.en);
    message_format(note.zh, "工作区未保留 %s。%s", refused, merge->refusal.zh);
    return merge->refused->count ? jobs_add_note(merge->db, job_id, &note, error) : 0;
}

static int64_t sum_bytes(struct workspace_change_list changes)
{
    int64_t sum = 0;
    FOR_EACH (change, changes)
        sum += change->bytes;
    return sum;
}

static int merge_changes(struct server *server, const struct lease *lease,
                         const struct baseline *baseline, struct message *error)
{
    cleanup_list(workspace_change) changes = {0};
    int64_t left_bytes;
    if (workspaces_list_changes(server->db, lease->job_id, &changes, error) < 0 ||
        claims_make_space(server, lease->user_id, sum_bytes(changes), &left_bytes, error) < 0)
        return -1;
    g_autoptr(GHashTable) versions_then = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *item;
    cJSON_ArrayForEach (item, baseline->versions)
        g_hash_table_insert(versions_then, item->string, item->valuestring);
    g_autoptr(GHashTable) removed_versions = g_hash_table_new(g_str_hash, g_str_equal);
    cleanup_list(text) edited = {0};
    cleanup_list(text) refused = {0};
    struct merge merge = {server->db,        lease->asked->workspace, baseline->taken_us,
                          versions_then,     removed_versions,        MAX(left_bytes, 0),
                          .edited = &edited, .refused = &refused};
    for (enum phase phase = PHASE_REMOVED; phase <= PHASE_WRITTEN; phase++)
        FOR_EACH (change, changes)
            if (phase_of(&merge, change) == phase && merge_change(&merge, change, error) < 0)
                return -1;
    return add_notes(&merge, lease->job_id, error);
}

int merge_job_changes(struct server *server, const struct lease *lease, struct message *error)
{
    cleanup_record(baseline) baseline = NULL;
    if (workspaces_find_baseline(server->db, lease->asked->workspace, &baseline, error) < 0)
        return -1;
    return baseline ? merge_changes(server, lease, baseline, error) : 0;
}
