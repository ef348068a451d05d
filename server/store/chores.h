/* Work that is to be done for each of many learners. It is stored, so that it outlasts a crash. */
#ifndef SERVER_STORE_CHORES_H
#define SERVER_STORE_CHORES_H

#include "server/store/db.h"

/* The values are stored. */
enum task {
    TASK_JUDGE = 1,
    TASK_START_REGRADE = 2,
    TASK_DROP_REGRADE = 3,
    TASK_APPLY_REGRADE = 4,
    TASK_UNDO_REGRADE = 5,
    TASK_SIGN = 6,
};

struct chore {
    int64_t number;
    enum task task;
    const char *exam_id; /* NULL for the holders of all certificates. */
    int64_t user_id;     /* 0 is everybody. */
    int64_t regrade_id;
    int64_t enters_from;  /* The number of the first job that is to be entered again, or 0. */
    int64_t done_user_id; /* Learners are gone through in the order of their ids. */
};

/* Sets its number. */
int chores_add(struct db *db, struct chore *chore, struct message *error);
/* Gives the oldest, whose `exam_id` is interned, and returns 1. Returns 0 if there is none. */
int chores_first(struct db *db, struct chore *chore, struct message *error);
/* Returns the {user_id} of the next learners. A negative limit is none. */
cJSON *chores_list_learners(struct db *db, const struct chore *chore, int limit,
                            struct message *error);
int chores_advance(struct db *db, const struct chore *chore, int64_t done_user_id,
                   struct message *error);
int chores_remove(struct db *db, const struct chore *chore, struct message *error);

#endif
