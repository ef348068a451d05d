#include "server/exams/regrade.h"

#include "server/exams/backlog.h"
#include "server/exams/effects.h"
#include "server/exams/judge.h"
#include "server/jobs/queue.h"
#include "server/schedule/dispatch.h"
#include "server/store/regrades.h"
#include "server/store/sketch.h"

/* No person's name has a slash. */
static const char ACCOUNT[] = "npud/regrade";

/* The seed stays, so that only the problem's newest version can change a result. */
static struct job_request *ask_again(struct db *db, const cJSON *original, struct message *error)
{
    struct job_request *asked = jobs_ask_for_replay(db, json_string(original, "id", ""), error);
    if (!asked)
        return NULL;
    asked->problem_version = 0;
    asked->free_of_charge = true;
    /* What has been on a card goes there again, since only that result can replace the old one. */
    asked->options.precheck = json_string(original, "stopped_by", NULL) != NULL;
    return asked;
}

static int add_replay(struct db *db, int64_t id, int64_t owner_id, const cJSON *original,
                      struct message *error)
{
    if (json_is_true(original, "upload_removed"))
        return regrades_note_skipped(db, id, error);
    cleanup_record(job_request) asked = ask_again(db, original, error);
    struct new_job job = {.user_id = owner_id,
                          .asked = asked,
                          .upload_hash = json_string(original, "upload_hash", ""),
                          .backend = asked ? asked->options.backend : BACKEND_NONE,
                          .priority = PRIORITY_BACKGROUND};
    cleanup_record(stored_job) record = asked ? jobs_add(db, &job, error) : NULL;
    if (!record)
        return -1;
    return regrades_add_pair(db, id, json_string(original, "id", ""), record->id, error);
}

int regrade_add_replays(struct db *db, int64_t id, struct candidate candidate,
                        struct message *error)
{
    int64_t owner_id = users_find(db, ACCOUNT, error);
    if (owner_id == 0)
        owner_id = users_add(db, ACCOUNT, ROLE_WORKER, true, error);
    g_autoptr(cJSON) originals =
        owner_id < 0 ? NULL : regrades_list_originals(db, id, candidate, error);
    const cJSON *original;
    cJSON_ArrayForEach (original, originals)
        if (add_replay(db, id, owner_id, original, error) < 0)
            return -1;
    return originals ? 0 : -1;
}

int regrade_queue_replays(struct server *server, int64_t id, const cJSON *learners,
                          struct message *error)
{
    g_autoptr(cJSON) jobs = regrades_list_unfinished(server->db, id, learners, error);
    const cJSON *job;
    cJSON_ArrayForEach (job, jobs)
        dispatch_note_job(server, json_string(job, "id", ""), json_integer(job, "user_id", 0));
    return jobs ? 0 : -1;
}

int regrade_cancel_replays(struct server *server, int64_t id, const cJSON *learners,
                           struct message *error)
{
    g_autoptr(cJSON) jobs = regrades_list_unfinished(server->db, id, learners, error);
    cleanup_list(stored_job) list = {0};
    const cJSON *job;
    cJSON_ArrayForEach (job, jobs)
        LIST_ADD(list, stored_job_from_json(job));
    return jobs ? queue_discard(server, list, error) : -1;
}

int regrade_exchange_results(struct db *db, int64_t id, struct candidate candidate,
                             bool is_applying, struct message *error)
{
    if (regrades_exchange_results(db, id, candidate, is_applying, error) < 0)
        return -1;
    g_autoptr(cJSON) entries = regrades_list_entries(db, id, candidate, error);
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        if (judge_afresh(db, attempts_candidate_of(entry), error) < 0)
            return -1;
    return entries ? 0 : -1;
}

int64_t regrade_start(struct server *server, const char *exam_id, const char *problem,
                      struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    int64_t id = transaction ? regrades_add(server->db, exam_id, problem, error) : -1;
    struct chore chore = {.task = TASK_START_REGRADE, .exam_id = exam_id, .regrade_id = id};
    return id < 0 || backlog_commit(server, transaction, chore, error) < 0 ? -1 : id;
}

static struct chore chore_of(const cJSON *regrade, enum task task)
{
    return (struct chore){.task = task,
                          .exam_id = json_string(regrade, "exam", ""),
                          .regrade_id = json_integer(regrade, "id", 0)};
}

cJSON *regrade_preview(struct db *db, const cJSON *regrade, bool is_applying, struct message *error)
{
    struct chore chore = chore_of(regrade, is_applying ? TASK_APPLY_REGRADE : TASK_UNDO_REGRADE);
    g_autoptr(cJSON) attempts = regrades_list_changes(db, chore.regrade_id, is_applying, error);
    if (!attempts || sketch_begin(db, chore.regrade_id, error) < 0)
        return NULL;
    cJSON *changes = effects_find(db, chore, error);
    if (changes)
        json_set(changes, "attempts", g_steal_pointer(&attempts));
    return changes;
}

int regrade_decide(struct server *server, const cJSON *regrade, enum task task, const char *changes,
                   struct message *error)
{
    struct db *db = server->db;
    struct chore chore = chore_of(regrade, task);
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int status =
        task == TASK_UNDO_REGRADE
            ? regrades_mark_undone(db, chore.regrade_id, error)
            : regrades_close(db, chore.regrade_id,
                             task == TASK_APPLY_REGRADE ? "applied" : "dropped", changes, error);
    return status < 0 ? -1 : backlog_commit(server, transaction, chore, error);
}
