#include "server/store/leaderboards.h"

// clang-format off
static const char SELECT_ENTRIES[] =
    "WITH personal AS ("
    "  SELECT soc, timing, user_id, job_number, kernel_us, row_number() OVER"
    "    (PARTITION BY soc, timing, user_id ORDER BY kernel_us, job_number) AS place"
    "  FROM ranked_times"
    "  WHERE problem = ?1 AND coalesce(soc = ?2, TRUE) AND coalesce(timing = ?3, TRUE)"
    "    AND grading_hash = (SELECT grading_hash FROM problem_versions WHERE problem = ?1"
    "      ORDER BY version DESC)),"
    " boards AS ("
    "  SELECT soc, timing, user_id, name, display_name, job_number, kernel_us,"
    "    count(*) OVER (PARTITION BY soc, timing) AS total,"
    "    rank() OVER (PARTITION BY soc, timing ORDER BY kernel_us) AS rank,"
    "    row_number() OVER (PARTITION BY soc, timing ORDER BY kernel_us, job_number) AS position"
    "  FROM personal JOIN users ON users.id = user_id WHERE place = 1 AND NOT disabled)"
    " SELECT boards.soc, timing, total, rank, name AS user, kernel_us,"
    "  iif(?6 OR boards.user_id = ?5, display_name, NULL) AS user_display_name,"
    "  iif(?6 OR boards.user_id = ?5, jobs.id, NULL) AS job, "
       DB_TIME_TEXT("created_ms") " AS submitted_at"
    " FROM boards JOIN jobs ON number = job_number WHERE position <= ?4 OR boards.user_id = ?5"
    " ORDER BY boards.soc, timing, position";
// clang-format on

cJSON *leaderboards_list(struct db *db, const struct leaderboard_query *query,
                         struct message *error)
{
    return db_select(db, SELECT_ENTRIES,
                     DB_ARGS(db_text(query->problem), db_text(query->soc), db_text(query->timing),
                             db_integer(query->limit), db_integer(query->viewer_id),
                             db_integer(query->sees_all_jobs)),
                     error);
}
