#include "server/store/leaderboards.h"

// clang-format off
/* A time is that of all cases together. Practice, replays and others' work are not ranked. */
static const char RANK[] =
    "INSERT INTO ranked_times SELECT number, jobs.problem, grading_hash, soc,"
    " iif(backend = 'cpu', 'estimated', 'measured'), user_id, round(total(value ->> 'kernel_us'), 3)"
    " FROM jobs CROSS JOIN problem_versions AS graded"
    " ON graded.problem = jobs.problem AND version = problem_version"
    " CROSS JOIN json_each(report, '$.cases')"
    " WHERE jobs.id = ? AND verdict = 'accepted' AND NOT asked ->> 'practice'"
    " AND coalesce(asked ->> 'replay_of', asked ->> 'label') IS NULL"
    " GROUP BY number HAVING count(value ->> 'kernel_us') = count(*)";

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
    "  iif(?6 OR boards.user_id = ?5, jobs.id, NULL) AS job, created_ms AS submitted_ms"
    " FROM boards JOIN jobs ON number = job_number WHERE position <= ?4 OR boards.user_id = ?5"
    " ORDER BY boards.soc, timing, position";

static const char SELECT_OWN_BEST[] =
    "SELECT problem, job, verdict, score FROM (SELECT problem, id AS job, verdict, score,"
    " row_number() OVER (PARTITION BY problem ORDER BY score DESC, number DESC) AS place"
    " FROM jobs WHERE user_id = ? AND problem IS NOT NULL AND score IS NOT NULL"
    " AND verdict NOT IN ('cancelled', 'system_error') AND asked ->> 'practice' IS NOT TRUE)"
    " WHERE place = 1";
// clang-format on

int leaderboards_rank(struct db *db, const char *job_id, struct message *error)
{
    const struct db_value *job = DB_ARGS(db_text(job_id));
    if (db_run(db,
               "DELETE FROM ranked_times WHERE job_number = (SELECT number FROM jobs WHERE id = ?)",
               job, error) < 0)
        return -1;
    return db_run(db, RANK, job, error);
}

int leaderboards_list(struct db *db, const struct leaderboard_query *query,
                      struct leaderboard_list *boards, struct message *error)
{
    cleanup_list(leaderboard_entry) entries = {0};
    if (db_list(db, leaderboard_entry, &entries, SELECT_ENTRIES,
                DB_ARGS(db_text(query->problem), db_text(query->soc),
                        db_text(timing_name(query->timing)), db_integer(query->limit),
                        db_integer(query->viewer_id), db_integer(query->sees_all_jobs)),
                error) < 0)
        return -1;
    struct leaderboard *board = NULL;
    FOR_EACH (entry, entries) {
        if (!board || board->timing != entry->timing || !g_str_equal(board->soc, entry->soc)) {
            board = leaderboard_copy(
                &(struct leaderboard){entry->soc, entry->timing, .total = entry->total});
            LIST_ADD(*boards, board);
        }
        LIST_ADD(board->entries, leaderboard_entry_copy(entry));
    }
    return 0;
}

int leaderboards_list_own_best(struct db *db, int64_t user_id, struct best_result_list *results,
                               struct message *error)
{
    return db_list(db, best_result, results, SELECT_OWN_BEST, DB_ARGS(db_integer(user_id)), error);
}
