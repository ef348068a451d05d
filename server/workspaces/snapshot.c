#include "server/workspaces/snapshot.h"

#include <string.h>

#include "common/tar.h"
#include "common/workspace.h"
#include "server/workspaces/entries.h"

static bool is_in_scope(const cJSON *entry, enum snapshot_scope scope)
{
    const char *path = json_string(entry, "path", "");
    if (scope != SNAPSHOT_WHOLE && entries_path_is_below(path, WORKSPACE_STATE))
        return false;
    return scope != SNAPSHOT_SOURCES ||
           !(entries_path_is_below(path, "build_out") || strstr(path, "/build_out/"));
}

struct snapshot *snapshot_take(struct db *db, const char *id, enum snapshot_scope scope,
                               struct message *error)
{
    g_autoptr(cJSON) all = workspaces_list_entries(db, id, error);
    if (!all)
        return NULL;
    struct snapshot *snapshot = g_new(struct snapshot, 1);
    *snapshot = (struct snapshot){scope, g_get_real_time(), cJSON_CreateArray(),
                                  g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, all) {
        if (!is_in_scope(entry, scope))
            continue;
        GBytes *content = workspaces_read_entry(db, id, json_string(entry, "path", ""), error);
        if (!content) {
            snapshot_free(snapshot);
            return NULL;
        }
        g_ptr_array_add(snapshot->contents, content);
        cJSON_AddItemToArray(snapshot->entries, cJSON_Duplicate(entry, true));
    }
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    cJSON_Delete(snapshot->entries);
    g_ptr_array_unref(snapshot->contents);
    g_free(snapshot);
}

static la_ssize_t append(struct archive *writer G_GNUC_UNUSED, void *packed, const void *bytes,
                         size_t length)
{
    g_byte_array_append(packed, bytes, (guint)length);
    return (la_ssize_t)length;
}

static bool add_entry(struct archive *writer, const cJSON *entry, GBytes *content,
                      int64_t changed_us)
{
    const char *kind = json_string(entry, "kind", "");
    size_t size;
    const char *bytes = g_bytes_get_data(content, &size);
    g_autoptr(ArchiveEntry) header = archive_entry_new();
    archive_entry_copy_pathname(header, json_string(entry, "path", ""));
    archive_entry_set_mtime(header, changed_us / G_USEC_PER_SEC,
                            changed_us % G_USEC_PER_SEC * 1000);
    if (g_str_equal(kind, "link")) {
        g_autofree char *target = g_strndup(bytes, size);
        archive_entry_set_mode(header, AE_IFLNK | 0777);
        archive_entry_copy_symlink(header, target);
        size = 0;
    } else if (g_str_equal(kind, "folder")) {
        archive_entry_set_mode(header, AE_IFDIR | 0755);
    } else {
        archive_entry_set_mode(header, AE_IFREG | (g_str_equal(kind, "program") ? 0755 : 0644));
    }
    archive_entry_set_size(header, (la_int64_t)size);
    return archive_write_header(writer, header) == ARCHIVE_OK &&
           (size == 0 || archive_write_data(writer, bytes, size) >= 0);
}

GBytes *snapshot_pack(const struct snapshot *snapshot, struct message *error)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    g_autoptr(Archive) writer = archive_write_new();
    /* make compares times, and only pax keeps their fractions of a second. */
    archive_write_set_format_pax(writer);
    archive_write_add_filter_gzip(writer);
    archive_write_set_options(writer, "hdrcharset=BINARY,gzip:compression-level=1,gzip:!timestamp");
    archive_write_set_bytes_in_last_block(writer, 1);
    bool is_written = archive_write_open(writer, packed, NULL, append, NULL) == ARCHIVE_OK;
    unsigned index = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, snapshot->entries) {
        int64_t changed_us =
            snapshot->scope == SNAPSHOT_SOURCES ? 0 : json_integer(entry, "changed_us", 0);
        is_written =
            is_written && add_entry(writer, entry, snapshot->contents->pdata[index++], changed_us);
    }
    if (!is_written || archive_write_close(writer) != ARCHIVE_OK) {
        message_set_english(error, "cannot pack a workspace: %s", archive_error_string(writer));
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&packed));
}
