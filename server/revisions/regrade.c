#include "server/revisions/regrade.h"

#include "server/revisions/backlog.h"
#include "server/revisions/effects.h"
#include "server/store/regrades.h"
#include "server/store/sketch.h"

int64_t regrade_start(struct server *server, const struct regrade_request *asked,
                      struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(server->db, error);
    int64_t id = transaction ? regrades_add(server->db, asked, error) : -1;
    struct chore chore = {.task = TASK_START_REGRADE, .exam_id = asked->exam, .regrade_id = id};
    return id < 0 || backlog_commit(server, transaction, chore, error) < 0 ? -1 : id;
}

static struct chore chore_of(const struct regrade *regrade, enum task task)
{
    return (struct chore){
        .task = task, .exam_id = regrade->summary.exam, .regrade_id = regrade->summary.id};
}

int regrade_preview(struct db *db, struct regrade *regrade, struct message *error)
{
    bool is_applying = regrade->summary.state == REGRADE_READY;
    struct chore chore = chore_of(regrade, is_applying ? TASK_APPLY_REGRADE : TASK_UNDO_REGRADE);
    regrade_changes_free(regrade->changes);
    struct regrade_changes *changes = regrade->changes = regrade_changes_new();
    if (regrades_list_changes(db, chore.regrade_id, is_applying, &changes->attempts, error) < 0 ||
        sketch_begin(db, chore.regrade_id, error) < 0)
        return -1;
    return effects_find(db, chore, &changes->effects, &changes->other_exams, error);
}

int regrade_decide(struct server *server, const struct regrade *regrade, enum task task,
                   const char *changes, struct message *error)
{
    struct db *db = server->db;
    int64_t id = regrade->summary.id;
    enum regrade_state outcome = task == TASK_APPLY_REGRADE ? REGRADE_APPLIED : REGRADE_DROPPED;
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction)
        return -1;
    int status = task == TASK_UNDO_REGRADE ? regrades_mark_undone(db, id, error)
                                           : regrades_close(db, id, outcome, changes, error);
    return status < 0 ? -1 : backlog_commit(server, transaction, chore_of(regrade, task), error);
}
