/* Each user's fastest accepted job, on one board for each chip and kind of timing. */
#ifndef SERVER_STORE_LEADERBOARDS_H
#define SERVER_STORE_LEADERBOARDS_H

#include "common/protocol/exams/leaderboard.h"
#include "server/store/db.h"

/* Follows a finished job's result, whenever it gets one: the job is ranked, or no longer. */
int leaderboards_rank(struct db *db, const char *job_id, struct message *error);
/* Only the versions that grade as the newest does count. */
int leaderboards_list(struct db *db, const struct leaderboard_query *query,
                      struct leaderboard_list *boards, struct message *error);
/* Lists the user's best score for each problem, practice aside. Of equals, the newest is taken. */
int leaderboards_list_own_best(struct db *db, int64_t user_id, struct best_result_list *results,
                               struct message *error);

#endif
