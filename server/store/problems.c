#include "server/store/problems.h"

#include "server/store/exams.h"
#include "server/store/secret.h"

static const char *const GRADING_MEMBERS[] = {"operator",        "precision", "divisor_offset",
                                              "forbidden_calls", "cases",     "reference"};

// clang-format off
#define NEWEST(column, condition)                                                                  \
    "(SELECT " column " FROM problem_versions WHERE problem = ?1" condition " ORDER BY version DESC)"
#define COUNT_RANKED(hash)                                                                         \
    "(SELECT count(DISTINCT user_id) FROM ranked_times JOIN users ON id = user_id"                 \
    " WHERE problem = ?1 AND grading_hash = " hash " AND NOT disabled)"

/* Staff who restore what npud last brought get its upgrades again. */
static const char IS_STAFFS[] =
    "SELECT " NEWEST("document", "") " IS NOT " NEWEST("document", " AND author_id IS NULL");

static const char SELECT_VERSIONS[] =
    "SELECT version, name AS author, display_name AS author_display_name, restores, "
    DB_TIME_TEXT("problem_versions.created_ms") " AS created_at"
    " FROM problem_versions LEFT JOIN users ON users.id = author_id"
    " WHERE problem = ? ORDER BY version DESC";

static const char SELECT_GRADINGS[] =
    "SELECT max(version) AS newest, grading_hash, document FROM problem_versions"
    " WHERE problem = ? GROUP BY grading_hash ORDER BY newest DESC";

/* It gives no row if the grading hash ?2 is the present one. */
static const char WEIGH[] =
    "SELECT " COUNT_RANKED("present") " AS leaving, " COUNT_RANKED("?2") " AS coming_back"
    " FROM (SELECT " NEWEST("grading_hash", "") " AS present) WHERE present != ?2";

static const char SELECT_EXAMS[] =
    "SELECT id, title, title_zh, " EXAM_STATE_AT("now_ms()") " AS state,"
    " (SELECT count(*) FROM attempt_results AS result JOIN jobs ON number = job_number"
    "  JOIN problem_versions AS graded ON graded.problem = ?1 AND version = jobs.problem_version"
    "  WHERE exam_id = exams.id AND result.problem = ?1 AND counts AND grading_hash != ?2)"
    "  AS results_graded_otherwise"
    " FROM exams WHERE " EXAM_MAY_HAVE("?1") " ORDER BY id";
// clang-format on

static cJSON *pick_grading(const cJSON *problem)
{
    cJSON *members = cJSON_CreateArray();
    for (size_t i = 0; i < G_N_ELEMENTS(GRADING_MEMBERS); i++)
        cJSON_AddItemReferenceToArray(members, json_member(problem, GRADING_MEMBERS[i]));
    return members;
}

/* A version that grades alike lends its hash, which the order of an object's keys would change. */
static char *hash_grading(struct db *db, const cJSON *problem, struct message *error)
{
    g_autoptr(cJSON) versions =
        db_select(db, SELECT_GRADINGS, DB_ARGS(db_text(json_string(problem, "id", NULL))), error);
    if (!versions)
        return NULL;
    g_autoptr(cJSON) grading = pick_grading(problem);
    const cJSON *version;
    cJSON_ArrayForEach (version, versions) {
        g_autoptr(cJSON) known = pick_grading(json_member(version, "document"));
        if (cJSON_Compare(grading, known, true))
            return g_strdup(json_string(version, "grading_hash", ""));
    }
    g_autofree char *text = json_print(grading);
    return secret_hash(text);
}

int problems_add(struct db *db, const cJSON *problem, int64_t author_id, int64_t restores,
                 struct message *error)
{
    g_autofree char *hash = hash_grading(db, problem, error);
    if (!hash)
        return -1;
    return db_run(
        db,
        "INSERT INTO problem_versions"
        " SELECT ?1, coalesce(version, 0) + 1, nullif(?2, 0), now_ms(), ?3, ?4, nullif(?5, 0)"
        " FROM (SELECT max(version) AS version, document FROM problem_versions"
        " WHERE problem = ?1) WHERE document IS NOT ?4",
        DB_ARGS(db_text(json_string(problem, "id", NULL)), db_integer(author_id), db_text(hash),
                db_json(problem), db_integer(restores)),
        error);
}

int problems_add_shipped(struct db *db, const cJSON *shipped, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    const cJSON *problem;
    cJSON_ArrayForEach (problem, shipped) {
        int64_t is_staffs =
            db_count(db, IS_STAFFS, DB_ARGS(db_text(json_string(problem, "id", NULL))), error);
        if (is_staffs < 0 || (!is_staffs && problems_add(db, problem, 0, 0, error) < 0))
            return -1;
    }
    return db_commit(transaction, error);
}

static cJSON *take_document(cJSON *row)
{
    cJSON *problem = cJSON_DetachItemFromObjectCaseSensitive(row, "document");
    json_set(problem, "version", cJSON_DetachItemFromObjectCaseSensitive(row, "version"));
    return problem;
}

cJSON *problems_newest(struct db *db, struct message *error)
{
    g_autoptr(cJSON) rows = db_select(
        db,
        "SELECT max(version) AS version, document FROM problem_versions GROUP BY problem ORDER BY problem",
        NULL, error);
    cJSON *problems = rows ? cJSON_CreateArray() : NULL;
    cJSON *row;
    cJSON_ArrayForEach (row, rows)
        cJSON_AddItemToArray(problems, take_document(row));
    return problems;
}

int problems_find(struct db *db, const char *id, int64_t version, cJSON **problem,
                  struct message *error)
{
    g_autoptr(cJSON) row = NULL;
    int status = db_get(db, &row,
                        "SELECT version, document FROM problem_versions"
                        " WHERE problem = ? AND ? IN (0, version) ORDER BY version DESC",
                        DB_ARGS(db_text(id), db_integer(version)), error);
    *problem = row ? take_document(row) : NULL;
    return status;
}

cJSON *problems_list_versions(struct db *db, const char *id, struct message *error)
{
    return db_select(db, SELECT_VERSIONS, DB_ARGS(db_text(id)), error);
}

int problems_weigh(struct db *db, const cJSON *problem, struct problem_impact *impact,
                   struct message *error)
{
    g_autofree char *hash = hash_grading(db, problem, error);
    if (!hash)
        return -1;
    g_autoptr(cJSON) row = NULL;
    if (db_get(db, &row, WEIGH, DB_ARGS(db_text(json_string(problem, "id", NULL)), db_text(hash)),
               error) < 0)
        return -1;
    *impact = (struct problem_impact){.grades_alike = !row};
    impact->leaving = (int)json_integer(row, "leaving", 0);
    impact->returning = (int)json_integer(row, "coming_back", 0);
    return 0;
}

cJSON *problems_list_exams(struct db *db, const cJSON *problem, struct message *error)
{
    g_autofree char *hash = hash_grading(db, problem, error);
    if (!hash)
        return NULL;
    return db_select(db, SELECT_EXAMS,
                     DB_ARGS(db_text(json_string(problem, "id", NULL)), db_text(hash)), error);
}
