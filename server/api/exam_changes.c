#include "server/api/exam_changes.h"

#include "server/exams/backlog.h"
#include "server/exams/change.h"
#include "server/http/offload.h"
#include "server/http/respond.h"

int64_t api_number_in_path(const struct request *request)
{
    gint64 id = 0;
    g_ascii_string_to_signed(request->id, 10, 1, G_MAXINT64, &id, NULL);
    return id;
}

static int send_preview(struct request *request, struct message *error)
{
    g_autoptr(cJSON) preview = change_preview(request->server->db, request->state, error);
    return preview ? respond_json(request, MHD_HTTP_OK, preview) : -1;
}

int api_handle_change(struct request *request, change_reader *read, request_handler *respond,
                      struct message *error)
{
    bool is_dry_run = false;
    if (request_flag(request, "dry_run", &is_dry_run, error) < 0)
        return -1;
    int is_settled = backlog_await(request, error);
    if (is_settled <= 0)
        return is_settled;
    if (request->state)
        return is_dry_run ? offload(request, send_preview, error) : respond(request, error);
    struct exam_change *change = g_new0(struct exam_change, 1);
    request->state = change;
    request->free_state = (GDestroyNotify)exam_change_free;
    if (read(request, change, error) < 0 ||
        (!is_dry_run && change_make(request->server, change, request->user.id, error) < 0))
        return -1;
    return api_handle_change(request, read, respond, error);
}

static int send_history(struct request *request, struct message *error)
{
    g_autoptr(cJSON) changes =
        exam_changes_list(request->server->db, request_parameter(request, "exam"),
                          request_parameter(request, "kind"), error);
    return changes ? respond_items(request, changes, NULL) : -1;
}

int api_list_exam_changes(struct request *request, struct message *error)
{
    return offload(request, send_history, error);
}

static cJSON *find_change(struct request *request, struct message *error)
{
    cJSON *change;
    if (exam_changes_find(request->server->db, api_number_in_path(request), &change, error) == 0 &&
        !change)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "There is no such change.",
               "没有这条修改记录。");
    return change;
}

static int read_undo(struct request *request, struct exam_change *undo, struct message *error)
{
    g_autoptr(cJSON) change = find_change(request, error);
    if (!change)
        return -1;
    if (json_string(change, "undone_at", NULL))
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "This change has been undone already.",
                      "这次修改已被撤销。");
    if (!json_is_true(change, "can_undo"))
        return REFUSE(
            request, MHD_HTTP_CONFLICT, error,
            "A later change has replaced this one, or a new exam has its id. Undo or "
            "remove that first.",
            "这次修改已被之后的修改取代，或已有新考试使用了同一标识。请先撤销或删除后者。");
    return exam_changes_reverse(request->server->db, api_number_in_path(request), undo, error);
}

static int respond_undone(struct request *request, struct message *error)
{
    g_autoptr(cJSON) change = find_change(request, error);
    return change ? respond_json(request, MHD_HTTP_OK, change) : -1;
}

int api_undo_exam_change(struct request *request, struct message *error)
{
    return api_handle_change(request, read_undo, respond_undone, error);
}
