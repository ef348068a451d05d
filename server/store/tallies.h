/* What an exam's attempts have in common. */
#ifndef SERVER_STORE_TALLIES_H
#define SERVER_STORE_TALLIES_H

#include "common/protocol/exams/gradebook.h"
#include "server/store/db.h"

/* Fills in the gradebook's problems, verdicts and findings. */
int tallies_add(struct db *db, struct gradebook *gradebook, struct message *error);

#endif
