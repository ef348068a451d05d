#include "server/store/regrades.h"

#include "server/api/api.h"
#include "server/api/exam_changes.h"
#include "server/api/fields.h"
#include "server/exams/backlog.h"
#include "server/exams/entry.h"
#include "server/exams/regrade.h"
#include "server/http/offload.h"
#include "server/http/respond.h"

/* How far a request has come. A decision is weighed off the event loop, and then made on it. */
struct progress {
    int64_t id;
    enum task task;
    bool is_done;
    cJSON *regrade;
    char *changes;
    int64_t decision_count; /* When it was weighed. */
};

static void progress_free(void *state)
{
    g_autofree struct progress *progress = state;
    cJSON_Delete(progress->regrade);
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

static bool is_in_state(const cJSON *regrade, const char *state)
{
    return g_str_equal(json_string(regrade, "state", ""), state);
}

static bool is_open(const cJSON *regrade)
{
    return is_in_state(regrade, "running") || is_in_state(regrade, "ready");
}

static cJSON *find_regrade(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    int64_t id = progress_of(request)->id;
    g_autoptr(cJSON) regrade = NULL;
    if (regrades_find(db, id, &regrade, error) == 0 && !regrade)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no such regrade.", "没有这次重评。");
    if (!regrade)
        return NULL;
    cJSON *outdated =
        is_open(regrade) ? regrades_list_outdated(db, id, error) : cJSON_CreateArray();
    if (!outdated)
        return NULL;
    json_set(regrade, "outdated", outdated);
    return g_steal_pointer(&regrade);
}

static int respond_regrade(struct request *request, cJSON *regrade, struct message *error)
{
    const struct progress *progress = progress_of(request);
    cJSON *failures = is_in_state(regrade, "dropped")
                          ? cJSON_CreateArray()
                          : regrades_list_failures(request->server->db, progress->id, error);
    if (!failures)
        return -1;
    json_set(regrade, "failures", failures);
    return respond_json(
        request, progress->task == TASK_START_REGRADE ? MHD_HTTP_CREATED : MHD_HTTP_OK, regrade);
}

static int respond_preview(struct request *request, cJSON *regrade, struct message *error)
{
    cJSON *changes =
        regrade_preview(request->server->db, regrade, is_in_state(regrade, "ready"), error);
    if (!changes)
        return -1;
    json_set(regrade, "changes", changes);
    return respond_regrade(request, regrade, error);
}

static int send_regrade(struct request *request, struct message *error)
{
    g_autoptr(cJSON) regrade = find_regrade(request, error);
    if (!regrade)
        return -1;
    return (is_in_state(regrade, "ready") ? respond_preview : respond_regrade)(request, regrade,
                                                                               error);
}

int api_get_regrade(struct request *request, struct message *error)
{
    return offload(request, send_regrade, error);
}

static int send_list(struct request *request, struct message *error)
{
    g_autoptr(cJSON) regrades =
        regrades_list(request->server->db, request_parameter(request, "exam"), error);
    return regrades ? respond_items(request, regrades, NULL) : -1;
}

int api_list_regrades(struct request *request, struct message *error)
{
    return offload(request, send_list, error);
}

/* Returns the id. */
static int64_t start(struct request *request, struct message *error)
{
    const char *exam_id;
    g_autofree char *problem = NULL;
    if (FIELDS_ALLOW(request, error, "exam", "problem") < 0 ||
        fields_text(request, "exam", &exam_id, error) < 0 ||
        fields_line(request, "problem", &problem, error) < 0)
        return -1;
    g_autoptr(cJSON) exam = entry_find_exam(request, exam_id, error);
    int64_t open_id = exam ? regrades_find_open(request->server->db, exam_id, error) : -1;
    if (open_id < 0)
        return -1;
    if (problem && !json_has_text(json_member(exam, "problems"), problem))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "The exam has no problem \"%s\".",
                      "此考试没有题目“%s”。", problem);
    if (open_id > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "Apply or drop this exam's regrade %d first.",
                      "请先应用或放弃此考试的第 %d 号重评。", (int)open_id);
    return regrade_start(request->server, exam_id, problem, error);
}

int api_start_regrade(struct request *request, struct message *error)
{
    struct progress *progress = progress_of(request);
    int is_settled = backlog_await(request, error);
    if (is_settled <= 0)
        return is_settled;
    if (progress->is_done)
        return offload(request, send_regrade, error);
    *progress = (struct progress){start(request, error), TASK_START_REGRADE, .is_done = true};
    return progress->id < 0 ? -1 : api_start_regrade(request, error);
}

static int check_undo(const cJSON *regrade, struct message *error)
{
    if (!is_in_state(regrade, "applied"))
        return FAIL(error, "Only a regrade that is applied can be undone.",
                    "只能撤销已生效的重评。");
    if (!json_is_true(regrade, "can_undo"))
        return FAIL(error,
                    "Undo the later regrades of the same jobs first. One that an earlier release "
                    "applied has kept no old results.",
                    "请先撤销之后对相同作业的重评。旧版本应用的重评没有保留原结果，无法撤销。");
    return 0;
}

static int check_decision(const cJSON *regrade, enum task task, struct message *error)
{
    if (task == TASK_UNDO_REGRADE)
        return check_undo(regrade, error);
    if (!is_open(regrade))
        return FAIL(error, "This regrade has been applied or dropped already.",
                    "这次重评已被应用或放弃。");
    if (task == TASK_DROP_REGRADE)
        return 0;
    const cJSON *outdated = json_member(regrade, "outdated")->child;
    if (outdated) {
        message_format(
            error->en,
            "\"%s\" has changed since this regrade used it. Drop the regrade, and start another.",
            json_string(outdated, "title", ""));
        message_format(error->zh, "题目“%s”在这次重评之后又有改动。请放弃这次重评，再重新开始。",
                       json_string(outdated, "title_zh", ""));
        return -1;
    }
    if (is_in_state(regrade, "running"))
        return FAIL(error, "Only %.0f of the regrade's %.0f jobs have finished.",
                    "重评的作业只完成了 %.0f 个，共 %.0f 个。", json_number(regrade, "finished", 0),
                    json_number(regrade, "jobs", 0));
    return 0;
}

static int weigh(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    struct progress *progress = progress_of(request);
    bool is_dry_run = false;
    progress->regrade = find_regrade(request, error);
    progress->decision_count = progress->regrade ? regrades_count_decisions(db, error) : -1;
    if (progress->decision_count < 0 || request_flag(request, "dry_run", &is_dry_run, error) < 0)
        return -1;
    if (check_decision(progress->regrade, progress->task, error) < 0)
        return request_refuse(request, MHD_HTTP_CONFLICT);
    if (is_dry_run)
        return (progress->task == TASK_DROP_REGRADE ? respond_regrade : respond_preview)(
            request, progress->regrade, error);
    if (progress->task != TASK_APPLY_REGRADE)
        return 0;
    g_autoptr(cJSON) changes = regrade_preview(db, progress->regrade, true, error);
    progress->changes = changes ? json_print(changes) : NULL;
    return changes ? 0 : -1;
}

static int decide(struct request *request, enum task task, struct message *error)
{
    struct progress *progress = progress_of(request);
    progress->task = task;
    int status = backlog_await(request, error);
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
