/* Says what publishing a document would do, before it is done. */
#ifndef SERVER_PROBLEMS_CHANGES_H
#define SERVER_PROBLEMS_CHANGES_H

#include "common/protocol/problem.h"
#include "server/store/db.h"

/* Returns the API's ProblemChanges. It only reads, and grows with the problem's results. */
cJSON *changes_describe(struct db *db, const struct problem *problem, struct message *error);

#endif
