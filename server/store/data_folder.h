/* The folder that holds all of a pool's state. One npud uses it at a time. */
#ifndef SERVER_STORE_DATA_FOLDER_H
#define SERVER_STORE_DATA_FOLDER_H

#include "server/store/users.h"

#define DATA_FOLDER_LOCK "npud.lock"
#define DATA_FOLDER_DATABASE "npupool.db"
#define DATA_FOLDER_PARTIAL_DATABASE "npupool.db.partial"

/*
 * Creates the folder if need be. Returns a descriptor that holds the lock until it is closed. A
 * later npud's folder, or half a copy, is refused untouched.
 */
int data_folder_lock(const char *data, struct message *error);
/* Opens the database and brings it and the subfolders up to date. */
struct db *data_folder_open(const char *data, struct message *error);
/* Needs no lock, and refuses what `data_folder_lock` does. */
struct db *data_folder_open_to_read(const char *data, struct message *error);

/* Returns DATA/NAME.token, for g_free. */
char *data_folder_token_path(const char *data, const char *name);
/*
 * Makes sure that a built-in account exists and that its token file works, and returns its id. If
 * the file is gone, the account's old tokens are revoked.
 */
int64_t data_folder_provide_account(const char *data, struct db *db, const char *name,
                                    enum role role, struct message *error);

#endif
