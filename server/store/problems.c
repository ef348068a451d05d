#include "server/store/problems.h"

#include "server/store/exams.h"
#include "server/store/secret.h"

#define DECLARATIONS "server/store/problems.def"
#include "common/record/declare.h"

// clang-format off
#define NEWEST(column, condition)                                                                  \
    "(SELECT " column " FROM problem_versions WHERE problem = ?1" condition " ORDER BY version DESC)"
#define COUNT_RANKED(hash)                                                                         \
    "(SELECT count(DISTINCT user_id) FROM ranked_times JOIN users ON id = user_id"                 \
    " WHERE problem = ?1 AND grading_hash = " hash " AND NOT disabled)"

#define SELECT_DOCUMENT(condition)                                                                 \
    "SELECT document FROM problem_versions WHERE problem = ?" condition " ORDER BY version DESC"

static const char SELECT_VERSIONS[] =
    "SELECT version, name AS author, display_name AS author_display_name, restores,"
    " problem_versions.created_ms"
    " FROM problem_versions LEFT JOIN users ON users.id = author_id"
    " WHERE problem = ? ORDER BY version DESC";

static const char SELECT_GRADINGS[] =
    "SELECT max(version) AS version, grading_hash, document FROM problem_versions"
    " WHERE problem = ? GROUP BY grading_hash ORDER BY 1 DESC";

/* It gives no row if the grading hash ?2 is the present one. */
static const char WEIGH[] =
    "SELECT " COUNT_RANKED("present") " AS leaving_leaderboards, "
    COUNT_RANKED("?2") " AS returning_to_leaderboards"
    " FROM (SELECT " NEWEST("grading_hash", "") " AS present) WHERE present != ?2";

static const char SELECT_EXAMS[] =
    "SELECT id, title, title_zh, " EXAM_STATE_AT("now_ms()") " AS state,"
    " (SELECT count(*) FROM attempt_results AS result JOIN jobs ON number = job_number"
    "  JOIN problem_versions AS graded ON graded.problem = ?1 AND version = jobs.problem_version"
    "  WHERE exam_id = exams.id AND result.problem = ?1 AND counts AND grading_hash != ?2)"
    "  AS results_graded_otherwise"
    " FROM exams WHERE " EXAM_MAY_HAVE("?1") " ORDER BY id";
// clang-format on

/* It borrows from the problem. */
static struct problem pick_grading(const struct problem *problem)
{
    return (struct problem){.definition = problem->definition,
                            .precision = problem->precision,
                            .divisor_offset = problem->divisor_offset,
                            .forbidden_calls = problem->forbidden_calls,
                            .cases = problem->cases,
                            .reference = problem->reference};
}

/* A version that grades alike lends its hash, which another way of writing it would change. */
static char *hash_grading(struct db *db, const struct problem *problem, struct message *error)
{
    cleanup_list(stored_problem) versions = {0};
    if (db_list(db, stored_problem, &versions, SELECT_GRADINGS, DB_ARGS(db_text(problem->id)),
                error) < 0)
        return NULL;
    const struct problem grading = pick_grading(problem);
    FOR_EACH (version, versions) {
        const struct problem known = pick_grading(version->document);
        if (record_equal(problem_type(), &grading, &known))
            return g_strdup(version->grading_hash);
    }
    g_autofree char *text = record_print(problem_type(), &grading);
    return secret_hash(text);
}

int problems_add(struct db *db, const struct problem *problem, int64_t author_id, int64_t restores,
                 struct message *error)
{
    g_autofree char *hash = hash_grading(db, problem, error);
    if (!hash)
        return -1;
    return db_run(
        db,
        "INSERT INTO problem_versions"
        " SELECT ?1, coalesce(max(version), 0) + 1, nullif(?2, 0), now_ms(), ?3, ?4, nullif(?5, 0)"
        " FROM problem_versions WHERE problem = ?1",
        DB_ARGS(db_text(problem->id), db_integer(author_id), db_text(hash),
                db_record(problem, problem), db_integer(restores)),
        error);
}

/* Staff who restore what npud last brought get its upgrades again. */
static int add_if_upgrade(struct db *db, const struct problem *problem, struct message *error)
{
    cleanup_record(stored_problem) newest = NULL;
    cleanup_record(stored_problem) shipped = NULL;
    if (db_find(db, stored_problem, &newest, SELECT_DOCUMENT(""), DB_ARGS(db_text(problem->id)),
                error) < 0 ||
        db_find(db, stored_problem, &shipped, SELECT_DOCUMENT(" AND author_id IS NULL"),
                DB_ARGS(db_text(problem->id)), error) < 0)
        return -1;
    bool is_staffs = !record_equal(stored_problem_type(), newest, shipped);
    bool is_known = newest && record_equal(problem_type(), newest->document, problem);
    return is_staffs || is_known ? 0 : problems_add(db, problem, 0, 0, error);
}

int problems_add_shipped(struct db *db, struct problem_list shipped, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    FOR_EACH (problem, shipped)
        if (add_if_upgrade(db, problem, error) < 0)
            return -1;
    return db_commit(transaction, error);
}

static struct problem *take_document(struct stored_problem *row)
{
    row->document->version = row->version;
    return g_steal_pointer(&row->document);
}

int problems_read_newest(struct db *db, struct problem_list *problems, struct message *error)
{
    cleanup_list(stored_problem) rows = {0};
    if (db_list(
            db, stored_problem, &rows,
            "SELECT max(version) AS version, document FROM problem_versions GROUP BY problem ORDER BY problem",
            NULL, error) < 0)
        return -1;
    problem_list_clear(problems);
    FOR_EACH (row, rows)
        LIST_ADD(*problems, take_document(row));
    return 0;
}

int problems_find(struct db *db, const char *id, int64_t version, struct problem **problem,
                  struct message *error)
{
    cleanup_record(stored_problem) row = NULL;
    int status = db_find(db, stored_problem, &row,
                         "SELECT version, document FROM problem_versions"
                         " WHERE problem = ? AND ? IN (0, version) ORDER BY version DESC",
                         DB_ARGS(db_text(id), db_integer(version)), error);
    *problem = row ? take_document(row) : NULL;
    return status;
}

int problems_list_versions(struct db *db, const char *id, struct problem_version_list *versions,
                           struct message *error)
{
    return db_list(db, problem_version, versions, SELECT_VERSIONS, DB_ARGS(db_text(id)), error);
}

int problems_weigh(struct db *db, const struct problem *problem, struct problem_changes *changes,
                   struct message *error)
{
    g_autofree char *hash = hash_grading(db, problem, error);
    if (!hash)
        return -1;
    const struct db_value *arguments = DB_ARGS(db_text(problem->id), db_text(hash));
    cleanup_record(problem_changes) counts = NULL;
    if (db_find(db, problem_changes, &counts, WEIGH, arguments, error) < 0)
        return -1;
    if (counts) {
        changes->grading_changes = true;
        changes->leaving_leaderboards = counts->leaving_leaderboards;
        changes->returning_to_leaderboards = counts->returning_to_leaderboards;
    }
    return db_list(db, affected_exam, &changes->exams, SELECT_EXAMS, arguments, error);
}
