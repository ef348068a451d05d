/* Decides what an import does with each row of a roster. An entry is a row as the API shows it. */
#ifndef SERVER_ACCOUNTS_ROSTER_ENTRIES_H
#define SERVER_ACCOUNTS_ROSTER_ENTRIES_H

#include "server/store/db.h"

/* Takes the rows of roster_file_read. An entry's "action" is fault, or for now create. */
cJSON *roster_entries_draft(const cJSON *rows);
/* Finds the entries that are existing users, or that clash with one. */
int roster_entries_match(struct db *db, cJSON *entries, struct message *error);
bool roster_entries_has_action(const cJSON *entry, const char *action);

#endif
