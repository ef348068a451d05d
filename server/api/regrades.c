#include "server/store/regrades.h"

#include "server/api/api.h"
#include "server/api/exam_changes.h"
#include "server/api/exams.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/revisions/regrade.h"

/* How far a request has come. A decision is weighed off the event loop, and then made on it. */
struct progress {
    int64_t id;
    enum task task;
    bool is_done;
    struct regrade *regrade;
    char *changes;
    int64_t decision_count; /* When it was weighed. */
};

static void progress_free(void *state)
{
    g_autofree struct progress *progress = state;
    regrade_free(progress->regrade);
    g_free(progress->changes);
}

static struct progress *progress_of(struct request *request)
{
    if (!request->state) {
        struct progress *progress = g_new0(struct progress, 1);
        progress->id = request->id ? api_number_in_path(request) : 0;
        request->state = progress;
        request->free_state = progress_free;
    }
    return request->state;
}

static struct regrade *find_regrade(struct request *request, struct message *error)
{
    cleanup_record(regrade) regrade = NULL;
    if (regrades_find(request->server->db, progress_of(request)->id, &regrade, error) < 0)
        return NULL;
    if (!regrade)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no such regrade.", "没有这次重评。");
    return g_steal_pointer(&regrade);
}

static int send_regrade(struct request *request, struct message *error)
{
    cleanup_record(regrade) regrade = find_regrade(request, error);
    if (!regrade || (regrade->summary.state == REGRADE_READY &&
                     regrade_preview(request->server->db, regrade, error) < 0))
        return -1;
    bool is_new = progress_of(request)->task == TASK_START_REGRADE;
    return respond_record(request, is_new ? MHD_HTTP_CREATED : MHD_HTTP_OK, regrade, regrade);
}

int api_get_regrade(struct request *request, struct message *error)
{
    return offload(request, send_regrade, error);
}

static int send_list(struct request *request, struct message *error)
{
    cleanup_list(regrade_summary) regrades = {0};
    if (regrades_list(request->server->db, request_query(request, regrade_query)->exam, &regrades,
                      error) < 0)
        return -1;
    return respond_list(request, regrade_summary, regrades);
}

int api_list_regrades(struct request *request, struct message *error)
{
    return offload(request, send_list, error);
}

/* Returns the id. */
static int64_t start(struct request *request, struct message *error)
{
    const struct regrade_request *asked = request_body(request, regrade_request);
    cleanup_record(exam) exam = api_find_exam(request, asked->exam, error);
    int64_t open_id = exam ? regrades_find_open(request->server->db, asked->exam, error) : -1;
    if (open_id < 0)
        return -1;
    if (asked->problem && !text_list_has(exam->terms.problems, asked->problem))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The exam has no problem \"%s\".",
                      "此考试没有题目“%s”。", asked->problem);
    if (open_id > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "Apply or drop this exam's regrade %d first.",
                      "请先应用或放弃此考试的第 %d 号重评。", (int)open_id);
    return regrade_start(request->server, asked, error);
}

int api_start_regrade(struct request *request, struct message *error)
{
    struct progress *progress = progress_of(request);
    int is_settled = api_await_backlog(request, error);
    if (is_settled <= 0)
        return is_settled;
    if (progress->is_done)
        return offload(request, send_regrade, error);
    *progress = (struct progress){start(request, error), TASK_START_REGRADE, .is_done = true};
    return progress->id < 0 ? -1 : api_start_regrade(request, error);
}

static int check_undo(const struct regrade *regrade, struct message *error)
{
    if (regrade->summary.state != REGRADE_APPLIED)
        return FAIL(error, "Only a regrade that is applied can be undone.",
                    "只能撤销已生效的重评。");
    if (!regrade->can_undo)
        return FAIL(error,
                    "Undo the later regrades of the same jobs first. One that an earlier release "
                    "applied has kept no old results.",
                    "请先撤销之后对相同作业的重评。旧版本应用的重评没有保留原结果，无法撤销。");
    return 0;
}

static int check_decision(const struct regrade *regrade, enum task task, struct message *error)
{
    if (task == TASK_UNDO_REGRADE)
        return check_undo(regrade, error);
    if (!regrade_is_open(regrade))
        return FAIL(error, "This regrade has been applied or dropped already.",
                    "这次重评已被应用或放弃。");
    if (task == TASK_DROP_REGRADE)
        return 0;
    if (regrade->outdated.count > 0) {
        struct phrase title = regrade->outdated.items[0]->title;
        message_format(
            error->en,
            "\"%s\" has changed since this regrade used it. Drop the regrade, and start another.",
            title.en);
        message_format(error->zh, "题目“%s”在这次重评之后又有改动。请放弃这次重评，再重新开始。",
                       title.zh);
        return -1;
    }
    if (regrade->summary.state == REGRADE_RUNNING)
        return FAIL(error, "Only %d of the regrade's %d jobs have finished.",
                    "重评的作业只完成了 %d 个，共 %d 个。", (int)regrade->summary.finished,
                    (int)regrade->summary.jobs);
    return 0;
}

static int weigh(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    struct progress *progress = progress_of(request);
    bool is_dry_run = request_query(request, dry_run_query)->dry_run;
    struct regrade *regrade = progress->regrade = find_regrade(request, error);
    progress->decision_count = regrade ? regrades_count_decisions(db, error) : -1;
    if (progress->decision_count < 0)
        return -1;
    if (check_decision(regrade, progress->task, error) < 0)
        return request_refuse(request, MHD_HTTP_CONFLICT);
    bool applies = progress->task == TASK_APPLY_REGRADE;
    bool needs_preview = applies || (is_dry_run && progress->task == TASK_UNDO_REGRADE);
    if (needs_preview && regrade_preview(db, regrade, error) < 0)
        return -1;
    if (is_dry_run)
        return respond_record(request, MHD_HTTP_OK, regrade, regrade);
    progress->changes = applies ? record_print(regrade_changes_type(), regrade->changes) : NULL;
    return 0;
}

static int decide(struct request *request, enum task task, struct message *error)
{
    struct progress *progress = progress_of(request);
    progress->task = task;
    int status = api_await_backlog(request, error);
    if (status > 0)
        status = offload(request, progress->is_done ? send_regrade : weigh, error);
    if (status <= 0)
        return status;
    int64_t decision_count = regrades_count_decisions(request->server->db, error);
    if (decision_count < 0)
        return -1;
    if (decision_count != progress->decision_count)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A regrade or a problem changed just now. Look again, and then decide.",
                      "刚才有重评或题目发生了变动。请重新查看后再决定。");
    if (regrade_decide(request->server, progress->regrade, task, progress->changes, error) < 0)
        return -1;
    progress->is_done = true;
    return decide(request, task, error);
}

int api_apply_regrade(struct request *request, struct message *error)
{
    return decide(request, TASK_APPLY_REGRADE, error);
}

int api_drop_regrade(struct request *request, struct message *error)
{
    return decide(request, TASK_DROP_REGRADE, error);
}

int api_undo_regrade(struct request *request, struct message *error)
{
    return decide(request, TASK_UNDO_REGRADE, error);
}
