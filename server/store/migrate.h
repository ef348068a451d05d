/* Brings a database up to date through the numbered files of migrations/. */
#ifndef SERVER_STORE_MIGRATE_H
#define SERVER_STORE_MIGRATE_H

#include "server/store/db.h"

int migrate_database(struct db *db, struct message *error);

#endif
