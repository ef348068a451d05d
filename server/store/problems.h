/* Every version of every problem. */
#ifndef SERVER_STORE_PROBLEMS_H
#define SERVER_STORE_PROBLEMS_H

#include "common/protocol/problem.h"
#include "server/store/db.h"

/* What would follow if a document became its problem's newest version. */
struct problem_impact {
    bool grades_alike;
    int leaving, returning; /* People, on the problem's leaderboards. */
};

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
/* Returns them as the API shows them, newest first. */
cJSON *problems_list_versions(struct db *db, const char *id, struct message *error);

int problems_weigh(struct db *db, const struct problem *problem, struct problem_impact *impact,
                   struct message *error);
/* Returns {id, title, title_zh, state, results_graded_otherwise} of each exam that has it. */
cJSON *problems_list_exams(struct db *db, const struct problem *problem, struct message *error);

#endif
