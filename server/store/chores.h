/* Work that is to be done for each of many learners. It is stored, so that it outlasts a crash. */
#ifndef SERVER_STORE_CHORES_H
#define SERVER_STORE_CHORES_H

#include "server/store/candidate.h"

/* The values are stored. */
enum task {
    TASK_JUDGE = 1,
    TASK_START_REGRADE = 2,
    TASK_DROP_REGRADE = 3,
    TASK_APPLY_REGRADE = 4,
    TASK_UNDO_REGRADE = 5,
    TASK_SIGN = 6,
};

#define DECLARATIONS "server/store/chores.def"
#include "common/record/declare.h"

/* Sets its number. */
int chores_add(struct db *db, struct chore *chore, struct message *error);
/* Gives the oldest, or NULL if there is none. */
int chores_first(struct db *db, struct chore **chore, struct message *error);
/* Lists the next learners. A negative limit is none. */
int chores_list_learners(struct db *db, const struct chore *chore, int limit,
                         struct candidate_list *learners, struct message *error);
int chores_advance(struct db *db, const struct chore *chore, int64_t done_user_id,
                   struct message *error);
int chores_remove(struct db *db, const struct chore *chore, struct message *error);

#endif
