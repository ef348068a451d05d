#include "server/workspaces/snapshot.h"

#include <limits.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/tar.h"
#include "common/upload/rules.h"
#include "server/store/blobs.h"
#include "server/workspaces/entries.h"

enum {
    READ_BYTES = 32 << 10,
};

struct snapshot {
    int64_t user_id;
    int64_t taken_us;
    struct workspace_entry_list entries;

    /* How far the archive has got. */
    Archive *writer;
    unsigned begun_count;
    int content_fd;
    int64_t unread_bytes;
    bool is_closed;
    GByteArray *piece; /* NULL once nobody wants the rest. */
};

/* Only the event loop takes and frees them. */
static GList *snapshots;

static bool is_in_scope(const char *path, enum snapshot_scope scope)
{
    if (scope != SNAPSHOT_WHOLE && entries_path_is_below(path, WORKSPACE_STATE))
        return false;
    return scope != SNAPSHOT_SOURCES || !upload_skips_path(WALK_WORKSPACE, path);
}

struct snapshot *snapshot_take(struct db *db, const char *id, int64_t user_id,
                               enum snapshot_scope scope, struct message *error)
{
    cleanup_list(workspace_entry) entries = {0};
    if (workspaces_list_entries(db, id, &entries, error) < 0)
        return NULL;
    struct snapshot *snapshot = g_new(struct snapshot, 1);
    *snapshot = (struct snapshot){
        .user_id = user_id,
        .taken_us = g_get_real_time(),
        .content_fd = -1,
        .piece = g_byte_array_new(),
    };
    FOR_EACH (entry, entries) {
        if (!is_in_scope(entry->path, scope))
            continue;
        if (scope == SNAPSHOT_SOURCES)
            entry->changed_us = 0;
        blobs_pin(entry->version);
        LIST_ADD(snapshot->entries, workspace_entry_copy(entry));
    }
    snapshots = g_list_prepend(snapshots, snapshot);
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    /* libarchive fills up an unfinished entry as it is freed, until a write fails. */
    g_clear_pointer(&snapshot->piece, g_byte_array_unref);
    g_clear_pointer(&snapshot->writer, archive_free);
    fd_clear(&snapshot->content_fd);
    FOR_EACH (entry, snapshot->entries)
        blobs_unpin(entry->version);
    workspace_entry_list_clear(&snapshot->entries);
    snapshots = g_list_remove(snapshots, snapshot);
    g_free(snapshot);
}

int snapshot_count_of(int64_t user_id)
{
    int count = 0;
    for (const GList *link = snapshots; link; link = link->next)
        count += ((const struct snapshot *)link->data)->user_id == user_id;
    return count;
}

int snapshot_make_baseline(const struct snapshot *snapshot, struct db *db, const char *id,
                           struct message *error)
{
    g_autoptr(cJSON) versions = cJSON_CreateObject();
    FOR_EACH (entry, snapshot->entries)
        cJSON_AddStringToObject(versions, entry->path, entry->version);
    return workspaces_set_baseline(db, id, versions, snapshot->taken_us, error);
}

static la_ssize_t append(struct archive *writer G_GNUC_UNUSED, void *context, const void *bytes,
                         size_t length)
{
    struct snapshot *snapshot = context;
    if (!snapshot->piece)
        return -1;
    g_byte_array_append(snapshot->piece, bytes, (guint)length);
    return (la_ssize_t)length;
}

static int fail_to_pack(const struct snapshot *snapshot, struct message *error)
{
    return FAIL_INTERNAL(error, "cannot pack a workspace: %s",
                         archive_error_string(snapshot->writer));
}

static int open_writer(struct snapshot *snapshot, struct message *error)
{
    Archive *writer = snapshot->writer = archive_write_new();
    /* make compares times, and only pax keeps their fractions of a second. */
    archive_write_set_format_pax(writer);
    archive_write_add_filter_gzip(writer);
    archive_write_set_options(writer, "hdrcharset=BINARY,gzip:compression-level=1,gzip:!timestamp");
    archive_write_set_bytes_in_last_block(writer, 1);
    return archive_write_open(writer, snapshot, NULL, append, NULL) == ARCHIVE_OK
               ? 0
               : fail_to_pack(snapshot, error);
}

static int begin_entry(struct snapshot *snapshot, const char *data, struct message *error)
{
    const struct workspace_entry *entry = snapshot->entries.items[snapshot->begun_count++];
    bool is_folder = entry->kind == ENTRY_FOLDER;
    fd_clear(&snapshot->content_fd);
    snapshot->content_fd = is_folder ? -1 : blobs_open(data, entry->version, error);
    if (!is_folder && snapshot->content_fd < 0)
        return -1;
    g_autoptr(ArchiveEntry) header = archive_entry_new();
    archive_entry_copy_pathname(header, entry->path);
    archive_entry_set_mtime(header, entry->changed_us / G_USEC_PER_SEC,
                            entry->changed_us % G_USEC_PER_SEC * 1000);
    if (is_folder) {
        archive_entry_set_mode(header, AE_IFDIR | 0755);
    } else if (entry->kind == ENTRY_LINK) {
        char target[PATH_MAX + 1] = "";
        if (read(snapshot->content_fd, target, PATH_MAX) < 0)
            return FAIL_ERRNO(error, "cannot read the blob %s", entry->version);
        archive_entry_set_mode(header, AE_IFLNK | 0777);
        archive_entry_copy_symlink(header, target);
    } else {
        archive_entry_set_mode(header, AE_IFREG | (entry->kind == ENTRY_PROGRAM ? 0755 : 0644));
        snapshot->unread_bytes = entry->bytes;
    }
    archive_entry_set_size(header, snapshot->unread_bytes);
    return archive_write_header(snapshot->writer, header) == ARCHIVE_OK
               ? 0
               : fail_to_pack(snapshot, error);
}

static int continue_entry(struct snapshot *snapshot, struct message *error)
{
    char bytes[READ_BYTES];
    ssize_t length = read(snapshot->content_fd, bytes, MIN(snapshot->unread_bytes, READ_BYTES));
    if (length <= 0)
        return FAIL_INTERNAL(error, "the blob %s ends early, or cannot be read",
                             snapshot->entries.items[snapshot->begun_count - 1]->version);
    snapshot->unread_bytes -= length;
    return archive_write_data(snapshot->writer, bytes, length) < 0 ? fail_to_pack(snapshot, error)
                                                                   : 0;
}

static int advance(struct snapshot *snapshot, const char *data, struct message *error)
{
    if (!snapshot->writer)
        return open_writer(snapshot, error);
    if (snapshot->unread_bytes > 0)
        return continue_entry(snapshot, error);
    if (snapshot->begun_count < snapshot->entries.count)
        return begin_entry(snapshot, data, error);
    snapshot->is_closed = true;
    return archive_write_close(snapshot->writer) == ARCHIVE_OK ? 0 : fail_to_pack(snapshot, error);
}

const GByteArray *snapshot_pack_piece(struct snapshot *snapshot, const char *data,
                                      struct message *error)
{
    g_byte_array_set_size(snapshot->piece, 0);
    while (snapshot->piece->len == 0 && !snapshot->is_closed)
        if (advance(snapshot, data, error) < 0)
            return NULL;
    return snapshot->piece;
}
