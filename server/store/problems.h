/* Every version of every problem. A document is that of common/problem.h, plus its "version". */
#ifndef SERVER_STORE_PROBLEMS_H
#define SERVER_STORE_PROBLEMS_H

#include "server/store/db.h"

/* Returns 1 for a new version, and 0 if the newest is the same. The author 0 is npud itself. */
int problems_add(struct db *db, const cJSON *problem, int64_t author_id, struct message *error);
/* Stores what is new among the installed problems, except those that staff have pushed to. */
int problems_add_shipped(struct db *db, const cJSON *shipped, struct message *error);

/* Returns the newest document of each problem, in the order of the ids. */
cJSON *problems_newest(struct db *db, struct message *error);
/* Gives the document, or NULL if there is none. The version 0 is the newest. */
int problems_find(struct db *db, const char *id, int64_t version, cJSON **problem,
                  struct message *error);
/* Returns rows of {version, author, created_at}, newest first. */
cJSON *problems_list_versions(struct db *db, const char *id, struct message *error);

#endif
