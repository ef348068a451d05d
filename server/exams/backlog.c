#include "server/exams/backlog.h"

#include "server/exams/judge.h"
#include "server/exams/regrade.h"
#include "server/http/wait.h"
#include "server/store/certificates.h"

enum {
    BATCH_LEARNERS = 32,
    /* A timer of 0 could fire again before the loop has looked at its sockets. */
    PAUSE_MS = 1,
    RETRY_MS = 2000,
    LONGEST_WAIT_S = 120,
};

static const char TOPIC[] = "backlog";

static uv_timer_t timer;

static int do_task(struct db *db, const struct chore *chore, int64_t user_id, struct message *error)
{
    struct candidate candidate = {chore->exam_id, user_id};
    switch (chore->task) {
    case TASK_JUDGE:
        if (chore->enters_from &&
            attempts_enter_again(db, candidate, chore->enters_from, error) < 0)
            return -1;
        return judge_afresh(db, candidate, error);
    case TASK_START_REGRADE:
        return regrade_add_replays(db, chore->regrade_id, candidate, error);
    case TASK_APPLY_REGRADE:
    case TASK_UNDO_REGRADE:
        return regrade_exchange_results(db, chore->regrade_id, candidate,
                                        chore->task == TASK_APPLY_REGRADE, error);
    case TASK_SIGN:
        return certificates_sign_again(db, user_id, error);
    default:
        return 0;
    }
}

/* Returns the learners. */
static cJSON *do_tasks(struct db *db, const struct chore *chore, int limit, struct message *error)
{
    g_autoptr(cJSON) learners = chores_list_learners(db, chore, limit, error);
    const cJSON *learner;
    cJSON_ArrayForEach (learner, learners)
        if (do_task(db, chore, json_integer(learner, "user_id", 0), error) < 0)
            return NULL;
    return g_steal_pointer(&learners);
}

int backlog_do_at_once(struct db *db, struct chore chore, struct message *error)
{
    g_autoptr(cJSON) learners = do_tasks(db, &chore, -1, error);
    return learners ? 0 : -1;
}

/* The queue hears only of what is committed. */
static int tell_queue(struct server *server, const struct chore *chore, const cJSON *learners,
                      struct message *error)
{
    if (chore->task == TASK_START_REGRADE)
        return regrade_queue_replays(server, chore->regrade_id, learners, error);
    if (chore->task == TASK_DROP_REGRADE)
        return regrade_cancel_replays(server, chore->regrade_id, learners, error);
    const cJSON *learner;
    cJSON_ArrayForEach (learner, learners)
        if (judge_release_held_jobs(server, json_integer(learner, "user_id", 0), error) < 0)
            return -1;
    return 0;
}

static int commit_batch(struct server *server, db_transaction *transaction,
                        const struct chore *chore, struct message *error)
{
    struct db *db = server->db;
    g_autoptr(cJSON) learners = do_tasks(db, chore, BATCH_LEARNERS, error);
    if (!learners)
        return -1;
    const cJSON *last = cJSON_GetArrayItem(learners, BATCH_LEARNERS - 1);
    int status = last ? chores_advance(db, chore, json_integer(last, "user_id", 0), error)
                      : chores_remove(db, chore, error);
    if (status < 0 || db_commit(transaction, error) < 0)
        return -1;
    return tell_queue(server, chore, learners, error);
}

/* Returns 0 if there was nothing to do. */
static int do_next_batch(struct server *server, struct message *error)
{
    struct chore chore;
    int has_chore = chores_first(server->db, &chore, error);
    if (has_chore <= 0)
        return has_chore;
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    return transaction && commit_batch(server, transaction, &chore, error) == 0 ? 1 : -1;
}

static void on_timer(uv_timer_t *handle)
{
    struct server *server = handle->data;
    struct message error;
    int status = do_next_batch(server, &error);
    if (status < 0)
        SERVER_LOG("%s", error.en);
    uv_update_time(server->loop);
    if (status == 0)
        topics_wake(server->topics, TOPIC);
    else
        uv_timer_start(handle, on_timer, status < 0 ? RETRY_MS : PAUSE_MS, 0);
}

void backlog_start(struct server *server)
{
    if (!timer.data)
        uv_timer_init(server->loop, &timer);
    timer.data = server;
    uv_timer_start(&timer, on_timer, PAUSE_MS, 0);
}

void backlog_stop(void)
{
    if (timer.data)
        uv_timer_stop(&timer);
}

int backlog_await(struct request *request, struct message *error)
{
    struct chore chore;
    int has_chore = chores_first(request->server->db, &chore, error);
    if (has_chore <= 0)
        return has_chore < 0 ? -1 : 1;
    if (wait_for_topic(request, TOPIC, LONGEST_WAIT_S))
        return 0;
    return REFUSE(request, MHD_HTTP_SERVICE_UNAVAILABLE, error,
                  "Results are still being brought up to date. Look again in a while.",
                  "成绩仍在更新中，请稍后再查看。");
}

int backlog_commit(struct server *server, db_transaction *transaction, struct chore chore,
                   struct message *error)
{
    backlog_start(server);
    if (chores_add(server->db, &chore, error) < 0)
        return -1;
    return commit_batch(server, transaction, &chore, error);
}
