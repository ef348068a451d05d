#include "server/store/tallies.h"

#define COUNT_JOBS "count(DISTINCT job) AS jobs, count(DISTINCT user_id) AS learners"
#define COMMONEST_FIRST " GROUP BY 1 ORDER BY learners DESC, jobs DESC, 1"

static const struct {
    const char *key, *sql;
} TALLIES[] = {
    {"problems",
     "SELECT *, 1.0 * passed / attempted AS pass_rate FROM (SELECT value AS problem,"
     " count(DISTINCT user_id) AS attempted, count(job) AS attempts,"
     " count(DISTINCT iif(verdict = 'accepted', user_id, NULL)) AS passed"
     " FROM json_each((SELECT problems FROM exams WHERE id = ?1)) LEFT JOIN"
     " (SELECT problem, user_id, job, verdict FROM attempt_results WHERE exam_id = ?1 AND counts)"
     " ON problem = value GROUP BY key ORDER BY key)"},
    {"verdicts", "SELECT verdict, " COUNT_JOBS
                 " FROM attempt_results WHERE exam_id = ? AND counts" COMMONEST_FIRST},
    /* What the model stops before it reaches a card uses no attempt, but is a fault all the same.
     */
    {"findings", "SELECT value ->> 'kind' AS kind, " COUNT_JOBS
                 " FROM attempt_results, json_each(report, '$.findings')"
                 " WHERE exam_id = ? AND state IN ('counted', 'free') AND type = 'object'"
                 " AND kind IS NOT NULL AND value ->> 'severity' != 'hint'" COMMONEST_FIRST},
};

int tallies_add(struct db *db, const char *exam_id, cJSON *gradebook, struct message *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(TALLIES); i++) {
        cJSON *rows = db_select(db, TALLIES[i].sql, DB_ARGS(db_text(exam_id)), error);
        if (!rows)
            return -1;
        json_set(gradebook, TALLIES[i].key, rows);
    }
    return 0;
}
