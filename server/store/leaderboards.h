/* Each user's fastest accepted job, on one board for each chip and kind of timing. */
#ifndef SERVER_STORE_LEADERBOARDS_H
#define SERVER_STORE_LEADERBOARDS_H

#include "server/store/db.h"

struct leaderboard_query {
    const char *problem;
    const char *soc;    /* NULL for all. */
    const char *timing; /* NULL for both. */
    int64_t limit;      /* For each board. The viewer's own row comes beyond it. */
    int64_t viewer_id;
    bool sees_all_jobs;
};

/*
 * Returns rows of {soc, timing, total, rank, user, user_display_name, kernel_us, job,
 * submitted_at}, board by board. Only the versions that grade as the newest does count.
 */
cJSON *leaderboards_list(struct db *db, const struct leaderboard_query *query,
                         struct message *error);

#endif
