/*
 * A folder or cgroup that this process holds a lock on. The kernel drops the lock when the process
 * dies, however it dies, so an unlocked one is safe to remove and a locked one never is.
 */
#ifndef SANDBOX_CLAIM_H
#define SANDBOX_CLAIM_H

#include "common/message.h"

struct claim {
    char *path;
    int fd;
    void (*remove)(const char *path);
};

/* Removes what dead processes of this user left in `parent`, then makes a new folder there. */
struct claim *claim_create(const char *parent, void (*remove)(const char *path),
                           struct message *error);
/* Removes the folder. */
void claim_destroy(struct claim *claim);

#endif
