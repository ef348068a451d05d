#include "server/workspaces/merge.h"

#include <string.h>

#include "common/workspace.h"
#include "server/store/jobs.h"
#include "server/workspaces/entries.h"

enum {
    LISTED_PATHS_BYTES = 300,
};

static const char *const KINDS[] = {"file", "program", "link", "folder", NULL};

struct merge {
    struct db *db;
    const char *id;
    const cJSON *baseline;
    cJSON *edited;  /* The paths at which the user's edit stayed. */
    cJSON *refused; /* The paths that the workspace could not take. */
    struct message refusal;
};

/* Every job makes its home's links anew. A new time would give the next job a new blob. */
static bool is_same_link(const struct workspace_entry *entry, const cJSON *present)
{
    if (!g_str_equal(entry->kind, "link") || !g_str_equal(json_string(present, "kind", ""), "link"))
        return false;
    g_autofree char *version = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, entry->content);
    return g_str_equal(version, json_string(present, "version", ""));
}

/*
 * A written file dates from the start of its command, so that to make it is older than any edit
 * that the command did not see. Its `order` keeps it newer than what the command wrote before it.
 */
static int write_change(struct merge *merge, const cJSON *change, const cJSON *present,
                        struct message *error)
{
    size_t size;
    guchar *bytes = g_base64_decode(json_string(change, "content", ""), &size);
    g_autoptr(GBytes) content = g_bytes_new_take(bytes, size);
    int64_t order = CLAMP(json_integer(change, "order", 0), 0, WORKSPACE_ENTRY_LIMIT);
    struct workspace_entry entry = {json_string(change, "path", ""),
                                    json_string(change, "kind", ""), content,
                                    json_integer(merge->baseline, "taken_us", 0) + order};
    if (is_same_link(&entry, present))
        return 0;
    int outcome = entries_write(merge->db, merge->id, &entry, error);
    if (outcome > ENTRY_WRITTEN) {
        merge->refusal = *error;
        cJSON_AddItemToArray(merge->refused, json_text(entry.path));
    }
    return outcome;
}

static int merge_change(struct merge *merge, const cJSON *change, struct message *error)
{
    const char *path = json_string(change, "path", "");
    const char *kind = json_string(change, "kind", "");
    g_autoptr(cJSON) present = NULL;
    if (workspaces_find_entry(merge->db, merge->id, path, &present, error) < 0)
        return -1;
    const char *version_then = json_string(json_member(merge->baseline, "versions"), path, NULL);
    if (g_strcmp0(version_then, json_string(present, "version", NULL)) != 0) {
        cJSON_AddItemToArray(merge->edited, json_text(path));
        return 0;
    }
    if (g_str_equal(kind, "removed"))
        return workspaces_remove_entry(merge->db, merge->id, path, error);
    return g_strv_contains(KINDS, kind) ? write_change(merge, change, present, error) : 0;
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

int merge_job_changes(struct db *db, const cJSON *lease, const cJSON *result, struct message *error)
{
    const char *id = json_string(json_member(lease, "asked"), "workspace", NULL);
    const cJSON *changes = json_member(result, "changes");
    g_autoptr(cJSON) baseline = NULL;
    if (id && changes && workspaces_find_baseline(db, id, &baseline, error) < 0)
        return -1;
    if (!baseline)
        return 0;
    g_autoptr(cJSON) edited = cJSON_CreateArray();
    g_autoptr(cJSON) refused = cJSON_CreateArray();
    struct merge merge = {db, id, baseline, .edited = edited, .refused = refused};
    const cJSON *change;
    cJSON_ArrayForEach (change, changes)
        if (merge_change(&merge, change, error) < 0)
            return -1;
    return add_notes(&merge, json_string(lease, "job_id", ""), error);
}
