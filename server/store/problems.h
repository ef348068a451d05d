/* Every version of every problem. */
#ifndef SERVER_STORE_PROBLEMS_H
#define SERVER_STORE_PROBLEMS_H

#include "common/protocol/authoring.h"
#include "server/store/db.h"

/* The author 0 is npud itself. `restores` may be 0. */
int problems_add(struct db *db, const struct problem *problem, int64_t author_id, int64_t restores,
                 struct message *error);
/* Stores what is new among the installed problems, except where staff's own version is in use. */
int problems_add_shipped(struct db *db, struct problem_list shipped, struct message *error);

/* Replaces the list by the newest version of each problem, in the order of the ids. */
int problems_read_newest(struct db *db, struct problem_list *problems, struct message *error);
/* Gives the document, or NULL if there is none. The version 0 is the newest. */
int problems_find(struct db *db, const char *id, int64_t version, struct problem **problem,
                  struct message *error);
/* Lists the newest first. */
int problems_list_versions(struct db *db, const char *id, struct problem_version_list *versions,
                           struct message *error);

/* Fills in what the document would change for grading, exams and leaderboards. */
int problems_weigh(struct db *db, const struct problem *problem, struct problem_changes *changes,
                   struct message *error);

#endif
