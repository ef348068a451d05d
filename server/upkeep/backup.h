/* A backup is a data folder that holds one moment of a pool, so restoring is the same copy. */
#ifndef SERVER_UPKEEP_BACKUP_H
#define SERVER_UPKEEP_BACKUP_H

#include "common/message.h"

/*
 * Copies a pool, which may be serving, into a new or empty folder, and checks the copy. Jobs that
 * were running are queued in it. A damaged pool is copied as far as it goes, and the check fails.
 */
int backup_copy_pool(const char *from, const char *to, struct message *error);

#endif
