/*
 * A workspace's entries at one moment, on their way into a tar.gz. Their blobs stay until the
 * snapshot is freed.
 */
#ifndef SERVER_WORKSPACES_SNAPSHOT_H
#define SERVER_WORKSPACES_SNAPSHOT_H

#include "server/store/db.h"

enum snapshot_scope {
    SNAPSHOT_WHOLE,   /* For a command. */
    SNAPSHOT_PROJECT, /* For a download: without what jobs left outside the project. */
    SNAPSHOT_SOURCES, /* For grading: also without build_out, and the same for the same files. */
};

struct snapshot;

struct snapshot *snapshot_take(struct db *db, const char *id, int64_t user_id,
                               enum snapshot_scope scope, struct message *error);
void snapshot_free(struct snapshot *snapshot);
int snapshot_count_of(int64_t user_id);
/* Records it as what the workspace's next command starts from. */
int snapshot_make_baseline(const struct snapshot *snapshot, struct db *db, const char *id,
                           struct message *error);
/* Returns the next piece of the archive, which is empty at the end. Any thread may call it. */
const GByteArray *snapshot_pack_piece(struct snapshot *snapshot, const char *data,
                                      struct message *error);

#endif
