/* A workspace's entries at one moment, on their way into a tar.gz. */
#ifndef SERVER_WORKSPACES_SNAPSHOT_H
#define SERVER_WORKSPACES_SNAPSHOT_H

#include "server/store/db.h"

enum snapshot_scope {
    SNAPSHOT_WHOLE,   /* For a command. */
    SNAPSHOT_PROJECT, /* For a download: without what jobs left outside the project. */
    SNAPSHOT_SOURCES, /* For grading: also without build_out, and the same for the same files. */
};

struct snapshot {
    enum snapshot_scope scope;
    int64_t taken_us;
    cJSON *entries;
    GPtrArray *contents; /* Of GBytes, in the order of `entries`. */
};

struct snapshot *snapshot_take(struct db *db, const char *id, enum snapshot_scope scope,
                               struct message *error);
void snapshot_free(struct snapshot *snapshot);
/* Takes a while. Any thread may call it. */
GBytes *snapshot_pack(const struct snapshot *snapshot, struct message *error);

#endif
