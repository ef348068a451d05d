#include "server/store/drafts.h"

// clang-format off
#define SELECT_DRAFTS(more_columns)                                                                \
    "SELECT job_id AS id, problem_drafts.problem, document ->> 'title' AS title,"                  \
    " document ->> 'title_zh' AS title_zh, name AS user, display_name AS user_display_name,"       \
    " state, verdict, jobs.created_ms" more_columns                                                \
    " FROM problem_drafts CROSS JOIN jobs ON jobs.id = job_id JOIN users ON users.id = user_id"
// clang-format on

int drafts_add(struct db *db, const char *id, const struct problem *problem, struct message *error)
{
    return db_run(db, "INSERT INTO problem_drafts VALUES (?1, ?2 ->> 'id', ?2)",
                  DB_ARGS(db_text(id), db_record(problem, problem)), error);
}

int drafts_remove(struct db *db, const char *id, struct message *error)
{
    return db_run(db, "DELETE FROM problem_drafts WHERE job_id = ?", DB_ARGS(db_text(id)), error);
}

int drafts_list(struct db *db, struct draft_list *drafts, struct message *error)
{
    return db_list(db, draft, drafts, SELECT_DRAFTS("") " ORDER BY number DESC", NULL, error);
}

int drafts_find(struct db *db, const char *id, struct draft **draft, struct message *error)
{
    return db_find(db, draft, draft, SELECT_DRAFTS(", document") " WHERE job_id = ?",
                   DB_ARGS(db_text(id)), error);
}

int drafts_list_own(struct db *db, int64_t author_id, const char *problem, struct text_list *ids,
                    struct message *error)
{
    return db_list_texts(db, ids,
                         "SELECT id FROM problem_drafts CROSS JOIN jobs ON id = job_id"
                         " WHERE user_id = ? AND problem_drafts.problem = ?",
                         DB_ARGS(db_integer(author_id), db_text(problem)), error);
}
