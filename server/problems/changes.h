/* Says what publishing a document would do, before it is done. */
#ifndef SERVER_PROBLEMS_CHANGES_H
#define SERVER_PROBLEMS_CHANGES_H

#include "common/protocol/authoring.h"
#include "server/store/db.h"

/* It only reads, and grows with the problem's results. */
struct problem_changes *changes_describe(struct db *db, const struct problem *problem,
                                         struct message *error);

#endif
