#include "server/store/problems.h"

#include "server/store/secret.h"

static const char *const GRADING_MEMBERS[] = {"operator",        "precision", "divisor_offset",
                                              "forbidden_calls", "cases",     "reference"};

static char *hash_grading(const cJSON *problem)
{
    g_autoptr(cJSON) members = cJSON_CreateArray();
    for (size_t i = 0; i < G_N_ELEMENTS(GRADING_MEMBERS); i++)
        cJSON_AddItemReferenceToArray(members, json_member(problem, GRADING_MEMBERS[i]));
    g_autofree char *text = json_print(members);
    return secret_hash(text);
}

int problems_add(struct db *db, const cJSON *problem, int64_t author_id, struct message *error)
{
    g_autofree char *hash = hash_grading(problem);
    return db_run(db,
                  "INSERT INTO problem_versions"
                  " SELECT ?1, coalesce(version, 0) + 1, nullif(?2, 0), now_ms(), ?3, ?4"
                  " FROM (SELECT max(version) AS version, document FROM problem_versions"
                  " WHERE problem = ?1) WHERE document IS NOT ?4",
                  DB_ARGS(db_text(json_string(problem, "id", NULL)), db_integer(author_id),
                          db_text(hash), db_json(problem)),
                  error);
}

int problems_add_shipped(struct db *db, const cJSON *shipped, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    const cJSON *problem;
    cJSON_ArrayForEach (problem, shipped) {
        int64_t pushes =
            db_count(db, "SELECT count(author_id) FROM problem_versions WHERE problem = ?",
                     DB_ARGS(db_text(json_string(problem, "id", NULL))), error);
        if (pushes < 0 || (pushes == 0 && problems_add(db, problem, 0, error) < 0))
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
    return db_select(
        db,
        "SELECT version, name AS author, " DB_TIME_TEXT(
            "problem_versions.created_ms") " AS created_at FROM problem_versions LEFT JOIN users ON users.id = author_id"
                                           " WHERE problem = ? ORDER BY version DESC",
        DB_ARGS(db_text(id)), error);
}
