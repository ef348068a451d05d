#include "server/store/tallies.h"

#define COUNT_JOBS "count(DISTINCT job) AS jobs, count(DISTINCT user_id) AS learners"
#define COMMONEST_FIRST " GROUP BY 1 ORDER BY learners DESC, jobs DESC, 1"

static const char PROBLEMS[] =
    "SELECT *, 1.0 * passed / attempted AS pass_rate FROM (SELECT value AS problem,"
    " count(DISTINCT user_id) AS attempted, count(job) AS attempts,"
    " count(DISTINCT iif(verdict = 'accepted', user_id, NULL)) AS passed"
    " FROM json_each((SELECT problems FROM exams WHERE id = ?1)) LEFT JOIN"
    " (SELECT problem, user_id, job, verdict FROM attempt_results WHERE exam_id = ?1 AND counts)"
    " ON problem = value GROUP BY key ORDER BY key)";

static const char VERDICTS[] = "SELECT verdict, " COUNT_JOBS
                               " FROM attempt_results WHERE exam_id = ? AND counts" COMMONEST_FIRST;

/* What the model stops before it reaches a card uses no attempt, but is a fault all the same. */
static const char FINDINGS[] =
    "SELECT value ->> 'kind' AS kind, " COUNT_JOBS
    " FROM attempt_results, json_each(report, '$.findings')"
    " WHERE exam_id = ? AND state IN ('counted', 'free') AND type = 'object'"
    " AND kind IS NOT NULL AND value ->> 'severity' != 'hint'" COMMONEST_FIRST;

int tallies_add(struct db *db, struct gradebook *gradebook, struct message *error)
{
    const struct db_value *exam = DB_ARGS(db_text(gradebook->exam->terms.id));
    if (db_list(db, problem_tally, &gradebook->problems, PROBLEMS, exam, error) < 0 ||
        db_list(db, verdict_tally, &gradebook->verdicts, VERDICTS, exam, error) < 0)
        return -1;
    return db_list(db, finding_tally, &gradebook->findings, FINDINGS, exam, error);
}
