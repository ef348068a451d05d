/* A workspace's jobs: those that start from its files, and the import that fills it. */
#include "server/api/api.h"
#include "server/api/room.h"
#include "server/api/submission.h"
#include "server/api/workspaces.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/store/jobs.h"

static int pack_as_upload(struct request *request, struct message *error)
{
    const char *data = request->server->config->data;
    g_autoptr(blob_writer) writer = blob_writer_new(data, error);
    if (!writer)
        return -1;
    for (;;) {
        const GByteArray *piece = snapshot_pack_piece(request->state, data, error);
        if (piece && piece->len == 0)
            break;
        if (!piece || blob_writer_append(writer, (const char *)piece->data, piece->len, error) < 0)
            return -1;
    }
    body_adopt_upload(request, g_steal_pointer(&writer));
    return 0;
}

/* Returns 1 once the files are the request's upload. After 0 the handler is called again. */
static int upload_snapshot(struct request *request, const cJSON *workspace,
                           enum snapshot_scope scope, struct message *error)
{
    if (!request->state) {
        if (room_check_disk(request, json_integer(workspace, "bytes", 0), error) < 0)
            return -1;
        request->state = api_take_snapshot(request, scope, error);
        request->free_state = (GDestroyNotify)snapshot_free;
    }
    int status = request->state ? offload(request, pack_as_upload, error) : -1;
    return status <= 0 ? status : body_keep_upload(request);
}

/* Each command starts from what the one before it left, so they run one at a time. */
static int check_idle(struct request *request, const cJSON *workspace, struct message *error)
{
    const char *job_id = json_string(workspace, "busy_with", NULL);
    if (!job_id)
        return 0;
    return REFUSE(request, MHD_HTTP_CONFLICT, error,
                  "The workspace is busy with the job %s. Wait for it, or cancel it.",
                  "工作区正在运行作业 %s。请等待其完成，或先取消。", job_id);
}

static void preset_option(struct request *request, const char *name, const char *value)
{
    if (!request->job_options)
        request->job_options = cJSON_CreateObject();
    if (value)
        json_set_text(request->job_options, name, value);
}

/* The files may have changed since the first request, not least through its own job. */
static int find_repeated(struct request *request, cJSON **earlier, struct message *error)
{
    if (jobs_find_by_key(request->server->db, request->user.id, request->idempotency_key, earlier,
                         error) < 0)
        return -1;
    const cJSON *asked = json_member(*earlier, "asked");
    if (request->id ? !g_str_equal(json_string(asked, "workspace", ""), request->id)
                    : !json_string(asked, "new_workspace_name", NULL))
        g_clear_pointer(earlier, cJSON_Delete);
    return 0;
}

int api_run_workspace_job(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workspace = api_find_workspace(request, error);
    g_autoptr(cJSON) earlier = NULL;
    if (!workspace || find_repeated(request, &earlier, error) < 0)
        return -1;
    if (earlier)
        return api_respond_new_job(request, json_string(earlier, "id", ""), error);
    bool is_graded = g_str_equal(request_parameter(request, "kind") ?: "submit", "submit");
    bool needs_problem = is_graded && !request_parameter(request, "problem");
    preset_option(request, "workspace", request->id);
    preset_option(request, "problem",
                  needs_problem ? json_string(workspace, "problem", NULL) : NULL);
    if (submission_admit(request, error) < 0 ||
        (!is_graded && check_idle(request, workspace, error) < 0))
        return -1;

    int status =
        upload_snapshot(request, workspace, is_graded ? SNAPSHOT_SOURCES : SNAPSHOT_WHOLE, error);
    if (status <= 0)
        return status;
    if (!is_graded &&
        snapshot_make_baseline(request->state, request->server->db, request->id, error) < 0)
        return -1;
    return api_submit_job(request, error);
}

static int examine_empty_workspace(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workspace = api_find_workspace(request, error);
    if (!workspace)
        return -1;
    if (json_integer(workspace, "entry_count", 0) > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "Only an empty workspace takes an upload. Make a new one.",
                      "只有空的工作区可以接收上传。请新建一个。");
    preset_option(request, "workspace", request->id);
    return check_idle(request, workspace, error);
}

static int examine_new_workspace(struct request *request, struct message *error)
{
    const char *problem = request_parameter(request, "problem");
    const char *name = request_parameter(request, "name") ?: problem;
    if (api_check_new_workspace(request, name, problem, error) < 0)
        return -1;
    g_autofree char *id = workspaces_make_id();
    preset_option(request, "workspace", id);
    preset_option(request, "new_workspace_name", name);
    preset_option(request, "new_workspace_problem", problem);
    /* The problem is the workspace's, and not the job's. */
    json_set_text(request->job_options, "problem", NULL);
    return 0;
}

/* An import fills the workspace in the path, or else one that is made with the job. */
static int examine_import(struct request *request, cJSON **earlier, struct message *error)
{
    if (find_repeated(request, earlier, error) < 0)
        return -1;
    if (*earlier)
        return 0;
    preset_option(request, "kind", "import");
    if ((request->id ? examine_empty_workspace : examine_new_workspace)(request, error) < 0)
        return -1;
    return submission_admit(request, error);
}

int api_admit_import(struct request *request, struct message *error)
{
    g_autoptr(cJSON) earlier = NULL;
    if (examine_import(request, &earlier, error) < 0)
        return -1;
    if (earlier)
        room_note_repeat(request);
    return 0;
}

int api_import_workspace(struct request *request, struct message *error)
{
    g_autoptr(cJSON) earlier = NULL;
    if (examine_import(request, &earlier, error) < 0)
        return -1;
    if (earlier)
        return api_respond_new_job(request, json_string(earlier, "id", ""), error);
    return api_submit_job(request, error);
}
