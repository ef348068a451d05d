#include "worker/programs/unpack/restore.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "common/protocol/workspace.h"
#include "common/tar.h"
#include "worker/programs/unpack/exchange.h"

enum {
    BLOCK_BYTES = 64 << 10,
    FLAGS =
        ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_SYMLINKS | ARCHIVE_EXTRACT_SECURE_NODOTDOT,
};

static int extract_all(struct archive *reader)
{
    struct archive_entry *entry;
    int status = archive_read_next_header(reader, &entry);
    for (; status == ARCHIVE_OK; status = archive_read_next_header(reader, &entry)) {
        g_autofree char *path = g_build_filename(UNPACK_TREE, archive_entry_pathname(entry), NULL);
        archive_entry_copy_pathname(entry, path);
        if (archive_read_extract(reader, entry, FLAGS) != ARCHIVE_OK)
            return -1;
    }
    return status == ARCHIVE_EOF ? 0 : -1;
}

int restore_workspace(struct message *error)
{
    if (mkdir(UNPACK_TREE, 0755) < 0)
        return FAIL_ERRNO(error, "cannot make %s", UNPACK_TREE);
    g_autoptr(Archive) reader = archive_read_new();
    archive_read_support_filter_gzip(reader);
    archive_read_support_format_tar(reader);
    if (archive_read_open_filename(reader, UNPACK_UPLOAD, BLOCK_BYTES) != ARCHIVE_OK ||
        extract_all(reader) < 0)
        return FAIL_INTERNAL(error, "cannot restore the workspace: %s",
                             archive_error_string(reader));
    if (rename(UNPACK_TREE "/" WORKSPACE_STATE, UNPACK_STATE) < 0 && errno != ENOENT)
        return FAIL_ERRNO(error, "cannot move %s", WORKSPACE_STATE);
    return 0;
}
