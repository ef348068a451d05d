#include "server/revisions/backlog.h"

#include "server/base/topics.h"
#include "server/exams/judge.h"
#include "server/revisions/replays.h"
#include "server/store/certificates.h"

enum {
    BATCH_LEARNERS = 32,
    /* A timer of 0 could fire again before the loop has looked at its sockets. */
    PAUSE_MS = 1,
    RETRY_MS = 2000,
};

static uv_timer_t timer;

static int do_task(struct db *db, const struct chore *chore, struct candidate candidate,
                   struct message *error)
{
    switch (chore->task) {
    case TASK_JUDGE:
        if (chore->enters_from &&
            attempts_enter_again(db, candidate, chore->enters_from, error) < 0)
            return -1;
        return judge_afresh(db, candidate, error);
    case TASK_START_REGRADE:
        return replays_add(db, chore->regrade_id, candidate, error);
    case TASK_APPLY_REGRADE:
    case TASK_UNDO_REGRADE:
        return replays_exchange_results(db, chore->regrade_id, candidate,
                                        chore->task == TASK_APPLY_REGRADE, error);
    case TASK_SIGN:
        return certificates_sign_again(db, candidate.user_id, error);
    default:
        return 0;
    }
}

/* Lists the learners for whom it was done. */
static int do_tasks(struct db *db, const struct chore *chore, int limit,
                    struct candidate_list *learners, struct message *error)
{
    if (chores_list_learners(db, chore, limit, learners, error) < 0)
        return -1;
    FOR_EACH (learner, *learners)
        if (do_task(db, chore, *learner, error) < 0)
            return -1;
    return 0;
}

int backlog_do_at_once(struct db *db, struct chore chore, struct message *error)
{
    cleanup_list(candidate) learners = {0};
    return do_tasks(db, &chore, -1, &learners, error);
}

/* The queue hears only of what is committed. */
static int tell_queue(struct server *server, const struct chore *chore,
                      struct candidate_list learners, struct message *error)
{
    if (chore->task == TASK_START_REGRADE || chore->task == TASK_DROP_REGRADE)
        return replays_tell_queue(server, chore->regrade_id, learners,
                                  chore->task == TASK_START_REGRADE, error);
    FOR_EACH (learner, learners)
        if (judge_release_held_jobs(server, learner->user_id, error) < 0)
            return -1;
    return 0;
}

static int commit_batch(struct server *server, db_transaction *transaction,
                        const struct chore *chore, struct message *error)
{
    struct db *db = server->db;
    cleanup_list(candidate) learners = {0};
    if (do_tasks(db, chore, BATCH_LEARNERS, &learners, error) < 0)
        return -1;
    int status = learners.count == BATCH_LEARNERS
                     ? chores_advance(db, chore, learners.items[BATCH_LEARNERS - 1]->user_id, error)
                     : chores_remove(db, chore, error);
    if (status < 0 || db_commit(transaction, error) < 0)
        return -1;
    return tell_queue(server, chore, learners, error);
}

/* Returns 0 if there was nothing to do. */
static int do_next_batch(struct server *server, struct message *error)
{
    cleanup_record(chore) chore = NULL;
    int status = chores_first(server->db, &chore, error);
    if (!chore)
        return status;
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    return transaction && commit_batch(server, transaction, chore, error) == 0 ? 1 : -1;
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
        topics_wake(server->topics, BACKLOG_TOPIC);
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

int backlog_commit(struct server *server, db_transaction *transaction, struct chore chore,
                   struct message *error)
{
    backlog_start(server);
    if (chores_add(server->db, &chore, error) < 0)
        return -1;
    return commit_batch(server, transaction, &chore, error);
}
