/* Decides what an import does with each row of a roster. */
#ifndef SERVER_ACCOUNTS_ROSTER_ENTRIES_H
#define SERVER_ACCOUNTS_ROSTER_ENTRIES_H

#include "common/protocol/exams/group.h"
#include "server/store/db.h"

/* Gives each row of roster_file_read its user name, and the action fault or, for now, create. */
void roster_entries_draft(struct roster_row_list rows);
/* Finds the rows that are existing users, or that clash with one. */
int roster_entries_match(struct db *db, struct roster_row_list rows, struct message *error);

#endif
