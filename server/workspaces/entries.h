/* The rules that keep a workspace a tree that can be unpacked, within its limits. */
#ifndef SERVER_WORKSPACES_ENTRIES_H
#define SERVER_WORKSPACES_ENTRIES_H

#include "server/store/workspaces.h"

/* What came of a write. For all but the first, `error` says why, in words for the user. */
enum entry_outcome {
    ENTRY_WRITTEN,
    ENTRY_BAD_PATH,
    ENTRY_OBSTRUCTED,
    ENTRY_NO_ROOM,
};

bool entries_path_is_below(const char *path, const char *folder);
/* Returns an enum entry_outcome, or -1 for a fault of the server's. It needs a transaction. */
int entries_write(struct db *db, const char *id, const struct workspace_entry *entry,
                  struct message *error);

#endif
