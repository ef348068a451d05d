/* Brings a database up to date through the numbered files of migrations/. */
#ifndef SERVER_STORE_MIGRATE_H
#define SERVER_STORE_MIGRATE_H

#include "server/store/migrate_files.h"

int migrate_database(struct db *db, struct migration_folders folders, struct message *error);
/* Fails unless the database has the version that this npud writes. */
int migrate_require_newest(struct db *db, struct message *error);
/* Fails if a later npud wrote the file. It does without SQLite, which writes even to read. */
int migrate_refuse_newer_file(const char *path, struct message *error);

#endif
