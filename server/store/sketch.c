#include "server/store/sketch.h"

/* A view that is stored reads the stored tables, so the views are made again as well. */
static const char SELECT_DEFINITIONS[] =
    "SELECT iif(type = 'index', sql, 'CREATE TEMP' || substr(sql, length('CREATE') + 1)) AS sql"
    " FROM main.sqlite_schema WHERE sql IS NOT NULL AND type != 'trigger'"
    " AND (tbl_name IN ('exams', 'extensions', 'attempts', 'certificates', 'regrade_jobs',"
    " 'webhooks', 'deliveries', 'own_exams', 'attempt_results')"
    " OR (?1 > 0 AND name IN ('jobs', 'ranked_times')))"
    " ORDER BY type = 'index'";

static const char COPY_ROWS[] = "INSERT INTO temp.exams SELECT * FROM main.exams;"
                                "INSERT INTO temp.extensions SELECT * FROM main.extensions;"
                                "INSERT INTO temp.attempts SELECT * FROM main.attempts;"
                                "INSERT INTO temp.certificates SELECT * FROM main.certificates";

/* Reports are the bulk of the jobs, and only that of a cancelled one bears on its attempt. */
static const char SELECT_COPY_OF_JOBS[] =
    "SELECT 'INSERT INTO temp.jobs (' || group_concat(name) || ') SELECT ' || group_concat("
    "iif(name = 'report', 'iif(cancel_requested OR verdict = ''cancelled'', report, NULL)', name))"
    " || ' FROM main.jobs WHERE number IN"
    " (SELECT job_number FROM attempts UNION SELECT new_number FROM regrade_jobs)' AS sql"
    " FROM pragma_table_info('jobs', 'main')";

static int run_selected(struct db *db, const char *sql, const struct db_value *arguments,
                        struct message *error)
{
    cleanup_list(text) statements = {0};
    if (db_list_texts(db, &statements, sql, arguments, error) < 0)
        return -1;
    FOR_EACH (statement, statements)
        if (db_script(db, statement, error) < 0)
            return -1;
    return 0;
}

int sketch_begin(struct db *db, int64_t regrade_id, struct message *error)
{
    const struct db_value *regrade = DB_ARGS(db_integer(regrade_id));
    if (db_script(db, "SAVEPOINT sketch", error) < 0 ||
        run_selected(db, SELECT_DEFINITIONS, regrade, error) < 0 ||
        db_script(db, COPY_ROWS, error) < 0 ||
        db_run(db,
               "INSERT INTO temp.regrade_jobs SELECT * FROM main.regrade_jobs WHERE regrade_id = ?",
               regrade, error) < 0)
        return -1;
    return regrade_id ? run_selected(db, SELECT_COPY_OF_JOBS, NULL, error) : 0;
}

int sketch_count_certificates(struct db *db, struct candidate candidate,
                              struct certificate_counts **counts, struct message *error)
{
    return db_find(
        db, certificate_counts, counts,
        "SELECT total(tried.state = 'withdrawn') AS withdrawn, total(kept.id IS NULL) AS issued,"
        " total(tried.state = 'valid' AND kept.id IS NOT NULL) AS restored"
        " FROM temp.certificates AS tried LEFT JOIN main.certificates AS kept USING (id)"
        " WHERE tried.exam_id = ? AND tried.user_id = ? AND tried.state IS NOT kept.state",
        CANDIDATE_ARGS(candidate), error);
}

int sketch_end(struct db *db, struct message *error)
{
    return db_script(db, "ROLLBACK TO sketch", error);
}
