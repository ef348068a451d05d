#include "server/api/exam_changes.h"

#include "server/api/api.h"
#include "server/http/offload.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/revisions/backlog.h"
#include "server/revisions/change.h"

enum {
    LONGEST_WAIT_S = 120,
};

int64_t api_number_in_path(const struct request *request)
{
    gint64 id = 0;
    g_ascii_string_to_signed(request->id, 10, 1, G_MAXINT64, &id, NULL);
    return id;
}

int api_await_backlog(struct request *request, struct message *error)
{
    cleanup_record(chore) chore = NULL;
    if (chores_first(request->server->db, &chore, error) < 0)
        return -1;
    if (!chore)
        return 1;
    if (wait_for_topic(request, BACKLOG_TOPIC, LONGEST_WAIT_S))
        return 0;
    return REFUSE(request, MHD_HTTP_SERVICE_UNAVAILABLE, error,
                  "Results are still being brought up to date. Look again in a while.",
                  "成绩仍在更新中，请稍后再查看。");
}

static int send_preview(struct request *request, struct message *error)
{
    cleanup_record(change_preview) preview =
        change_foresee(request->server->db, request->state, error);
    return preview ? respond_record(request, MHD_HTTP_OK, change_preview, preview) : -1;
}

int api_handle_change(struct request *request, change_reader *read, request_handler *respond,
                      struct message *error)
{
    bool is_dry_run = request_query(request, dry_run_query)->dry_run;
    int is_settled = api_await_backlog(request, error);
    if (is_settled <= 0)
        return is_settled;
    if (request->state)
        return is_dry_run ? offload(request, send_preview, error) : respond(request, error);
    request->state = read(request, error);
    request->free_state = (GDestroyNotify)planned_change_free;
    if (!request->state ||
        (!is_dry_run && change_make(request->server, request->state, request->user.id, error) < 0))
        return -1;
    return api_handle_change(request, read, respond, error);
}

static int send_history(struct request *request, struct message *error)
{
    cleanup_list(exam_change) changes = {0};
    if (exam_changes_list(request->server->db, request_query(request, exam_change_query), &changes,
                          error) < 0)
        return -1;
    return respond_list(request, exam_change, changes);
}

int api_list_exam_changes(struct request *request, struct message *error)
{
    return offload(request, send_history, error);
}

static struct exam_change *find_change(struct request *request, struct message *error)
{
    struct exam_change *change;
    if (exam_changes_find(request->server->db, api_number_in_path(request), &change, error) == 0 &&
        !change)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no such change.",
               "没有这条修改记录。");
    return change;
}

static struct planned_change *read_undo(struct request *request, struct message *error)
{
    cleanup_record(exam_change) change = find_change(request, error);
    struct planned_change *undo = NULL;
    if (!change)
        return NULL;
    if (change->undone_ms)
        REFUSE(request, MHD_HTTP_CONFLICT, error, "This change has been undone already.",
               "这次修改已被撤销。");
    else if (!change->can_undo)
        REFUSE(request, MHD_HTTP_CONFLICT, error,
               "A later change has replaced this one, or a new exam has its id. Undo or "
               "remove that first.",
               "这次修改已被之后的修改取代，或已有新考试使用了同一标识。请先撤销或删除后者。");
    else
        exam_changes_reverse(request->server->db, change->id, &undo, error);
    return undo;
}

static int respond_undone(struct request *request, struct message *error)
{
    cleanup_record(exam_change) change = find_change(request, error);
    return change ? respond_record(request, MHD_HTTP_OK, exam_change, change) : -1;
}

int api_undo_exam_change(struct request *request, struct message *error)
{
    return api_handle_change(request, read_undo, respond_undone, error);
}
