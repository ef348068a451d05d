#include "server/exams/regrade.h"

#include "server/dispatch.h"
#include "server/exams/judge.h"
#include "server/exams/standing.h"
#include "server/queue.h"
#include "server/replay.h"
#include "server/store/regrades.h"

/* No person's name has a slash. */
static const char ACCOUNT[] = "npud/regrade";

/* The seed stays, so that only the problem's newest version can change a result. */
static cJSON *ask_again(struct db *db, const cJSON *original, struct message *error)
{
    cJSON *asked = replay_asked(db, json_string(original, "id", ""), error);
    if (!asked)
        return NULL;
    cJSON_DeleteItemFromObjectCaseSensitive(asked, "problem_version");
    cJSON_AddTrueToObject(asked, "free_of_charge");
    /* What has been on a card goes there again, since only that result can replace the old one. */
    json_set(asked, "precheck",
             cJSON_CreateBool(json_string(original, "stopped_by", NULL) != NULL));
    return asked;
}

static int add_jobs(struct db *db, int64_t id, struct message *error)
{
    int64_t owner_id = users_find(db, ACCOUNT, error);
    if (owner_id == 0)
        owner_id = users_add(db, ACCOUNT, ROLE_WORKER, true, error);
    g_autoptr(cJSON) originals = owner_id < 0 ? NULL : regrades_list_originals(db, id, error);
    if (!originals)
        return -1;
    const cJSON *original;
    cJSON_ArrayForEach (original, originals) {
        g_autoptr(cJSON) asked = ask_again(db, original, error);
        struct new_job job = {.user_id = owner_id,
                              .asked = asked,
                              .upload_hash = json_string(original, "upload_hash", ""),
                              .backend = json_string(asked, "backend", NULL),
                              .priority = PRIORITY_BACKGROUND};
        g_autoptr(cJSON) record = asked ? jobs_add(db, &job, error) : NULL;
        if (!record || regrades_add_pair(db, id, json_string(original, "id", ""),
                                         json_string(record, "id", ""), error) < 0)
            return -1;
    }
    return 0;
}

int64_t regrade_start(struct server *server, const char *exam_id, const char *problem,
                      struct message *error)
{
    struct db *db = server->db;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    int64_t id = transaction ? regrades_add(db, exam_id, problem, error) : -1;
    if (id < 0 || add_jobs(db, id, error) < 0)
        return -1;
    g_autoptr(cJSON) jobs = regrades_list_unfinished(db, id, error);
    if (!jobs || db_commit(transaction, error) < 0)
        return -1;
    const cJSON *job;
    cJSON_ArrayForEach (job, jobs)
        dispatch_note_job(server, json_string(job, "id", ""), json_integer(job, "user_id", 0));
    return id;
}

/* The two lists hold the same learners in the same order. */
static cJSON *compare_standings(const cJSON *before, const cJSON *after)
{
    cJSON *changes = cJSON_CreateArray();
    for (const cJSON *old = before->child, *new = after->child; old &&new;
         old = old->next, new = new->next) {
        if (json_number(old, "score", 0) == json_number(new, "score", 0) &&
            json_is_true(old, "passed") == json_is_true(new, "passed"))
            continue;
        cJSON *change = cJSON_CreateObject();
        json_set_text(change, "name", json_string(old, "name", ""));
        json_set_text(change, "display_name", json_string(old, "display_name", NULL));
        cJSON_AddNumberToObject(change, "old_score", json_number(old, "score", 0));
        cJSON_AddNumberToObject(change, "new_score", json_number(new, "score", 0));
        cJSON_AddBoolToObject(change, "old_passed", json_is_true(old, "passed"));
        cJSON_AddBoolToObject(change, "new_passed", json_is_true(new, "passed"));
        cJSON_AddItemToArray(changes, change);
    }
    return changes;
}

/* Returns the changes. The caller holds a transaction. */
static cJSON *take_results(struct db *db, const cJSON *regrade, struct message *error)
{
    int64_t id = json_integer(regrade, "id", 0);
    const char *exam_id = json_string(regrade, "exam", "");
    g_autoptr(cJSON) attempts = regrades_list_changes(db, id, error);
    g_autoptr(cJSON) before = attempts ? standing_list(db, exam_id, error) : NULL;
    if (!before || regrades_take_results(db, id, error) < 0)
        return NULL;
    g_autoptr(cJSON) after = standing_list(db, exam_id, error);
    if (!after)
        return NULL;
    cJSON *changes = cJSON_CreateObject();
    json_set(changes, "attempts", g_steal_pointer(&attempts));
    json_set(changes, "learners", compare_standings(before, after));
    return changes;
}

/* It applies the regrade and rolls back, so that the preview cannot differ from the act. */
cJSON *regrade_preview(struct db *db, const cJSON *regrade, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    return transaction ? take_results(db, regrade, error) : NULL;
}

int regrade_apply(struct server *server, const cJSON *regrade, struct message *error)
{
    struct db *db = server->db;
    int64_t id = json_integer(regrade, "id", 0);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    g_autoptr(cJSON) changes = transaction ? take_results(db, regrade, error) : NULL;
    g_autoptr(cJSON) candidates = changes ? regrades_list_candidates(db, id, error) : NULL;
    if (!candidates || judge_afresh(db, candidates, error) < 0 ||
        regrades_close(db, id, "applied", changes, error) < 0)
        return -1;
    return db_commit(transaction, error);
}

int regrade_drop(struct server *server, const cJSON *regrade, struct message *error)
{
    int64_t id = json_integer(regrade, "id", 0);
    g_autoptr(cJSON) jobs = regrades_list_unfinished(server->db, id, error);
    if (!jobs || queue_discard(server, jobs, error) < 0)
        return -1;
    return regrades_close(server->db, id, "dropped", NULL, error);
}
