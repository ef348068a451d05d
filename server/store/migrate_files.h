/* What migration 2 needs of the files in blobs/, which SQL cannot reach. */
#ifndef SERVER_STORE_MIGRATE_FILES_H
#define SERVER_STORE_MIGRATE_FILES_H

#include "server/store/db.h"

struct migration_folders {
    const char *source; /* The data folder that has the jobs' blobs. */
    const char *target; /* The one that the database is for. They differ in a backup. */
};

/* Changes nothing in the database, so that it can be repeated after a crash. */
int migrate_files_prepare(struct db *db, struct migration_folders folders, struct message *error);
/* Gives the disk the pages that workspaces have left. If that fails, later rows will use them. */
void migrate_files_tidy(struct db *db);

#endif
