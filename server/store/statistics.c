#include "server/store/statistics.h"

/*
 * The arguments are the first step's start, a step's length and their count. Step -1 gathers all
 * that came earlier, which gives the depth that the queue starts with. Regrades wait on purpose, so
 * they are left out of the waiting times.
 */
// clang-format off
static const char STEPS[] =
    "WITH RECURSIVE steps (step) AS (SELECT -1 UNION ALL SELECT step + 1 FROM steps"
    "  WHERE step + 1 < ?3),"
    " recent AS MATERIALIZED (SELECT id, priority, created_ms, started_ms, finished_ms FROM jobs"
    "  WHERE finished_ms >= ?1 OR finished_ms IS NULL),"
    " moves (at_ms, change) AS (SELECT created_ms, 1 FROM recent UNION ALL"
    "  SELECT coalesce(started_ms, finished_ms), -1 FROM recent"
    "  WHERE coalesce(started_ms, finished_ms) IS NOT NULL),"
    " depths AS (SELECT iif(at_ms < ?1, -1, (at_ms - ?1) / ?2) AS step, change,"
    "  sum(change) OVER (ORDER BY at_ms) AS depth FROM moves),"
    " queue AS (SELECT step, max(depth) AS peak, sum(change) AS change,"
    "  sum(change > 0) AS submitted FROM depths GROUP BY step),"
    " waits AS (SELECT (started_ms - ?1) / ?2 AS step, avg(started_ms - created_ms) AS mean_ms,"
    "  max(started_ms - created_ms) AS longest_ms FROM recent"
    "  WHERE started_ms >= ?1 AND priority >= 0 GROUP BY 1),"
    " charges AS (SELECT (finished_ms - ?1) / ?2 AS step, -sum(amount_us) AS used_us"
    "  FROM recent CROSS JOIN ledger ON job_id = recent.id GROUP BY 1)"
    " SELECT ?1 + step * ?2 AS at_ms, coalesce(submitted, 0) AS submitted,"
    "  max(coalesce(peak, 0), total(change) OVER (ORDER BY step) - coalesce(change, 0))"
    "  AS peak_queued, mean_ms / 1e3 AS mean_wait_s, longest_ms / 1e3 AS longest_wait_s,"
    "  coalesce(used_us, 0) / 1e6 AS card_seconds"
    " FROM steps LEFT JOIN queue USING (step) LEFT JOIN waits USING (step)"
    " LEFT JOIN charges USING (step) ORDER BY step LIMIT -1 OFFSET 1";
// clang-format on

struct statistics *statistics_read(struct db *db, int64_t step_s, int step_count,
                                   struct message *error)
{
    int64_t step_ms = step_s * 1000;
    int64_t start_ms = (g_get_real_time() / 1000 / step_ms + 1 - step_count) * step_ms;
    cleanup_record(statistics) statistics = NULL;
    if (db_find(db, statistics, &statistics,
                "SELECT count(*) AS queued, (SELECT count(*) FROM leases) AS running, ? AS step_s"
                " FROM jobs WHERE state = 'queued'",
                DB_ARGS(db_integer(step_s)), error) < 0 ||
        db_list(db, load_step, &statistics->steps, STEPS,
                DB_ARGS(db_integer(start_ms), db_integer(step_ms), db_integer(step_count)),
                error) < 0)
        return NULL;
    return g_steal_pointer(&statistics);
}
