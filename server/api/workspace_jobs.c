/* A workspace's jobs: those that start from its files, and the import that fills it. */
#include "server/api/jobs.h"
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
static int upload_snapshot(struct request *request, const struct workspace_summary *workspace,
                           enum snapshot_scope scope, struct message *error)
{
    if (!request->state) {
        if (room_check_disk(request, workspace->bytes, error) < 0)
            return -1;
        request->state = api_take_snapshot(request, scope, error);
        request->free_state = (GDestroyNotify)snapshot_free;
    }
    int status = request->state ? offload(request, pack_as_upload, error) : -1;
    return status <= 0 ? status : body_keep_upload(request);
}

/* Each command starts from what the one before it left, so they run one at a time. */
static int check_idle(struct request *request, const struct workspace_summary *workspace,
                      struct message *error)
{
    const char *job_id = workspace->busy_with;
    if (!job_id)
        return 0;
    return REFUSE(request, MHD_HTTP_CONFLICT, error,
                  "The workspace is busy with the job %s. Wait for it, or cancel it.",
                  "工作区正在运行作业 %s。请等待其完成，或先取消。", job_id);
}

/* The files may have changed since the first request, not least through its own job. */
static int find_repeated(struct request *request, struct stored_job **earlier,
                         struct message *error)
{
    if (jobs_find_by_key(request->server->db, request->user.id, request->idempotency_key, earlier,
                         error) < 0)
        return -1;
    const struct job_request *asked = *earlier ? (*earlier)->asked : NULL;
    if (asked &&
        (request->id ? g_strcmp0(asked->workspace, request->id) != 0 : !asked->new_workspace_name))
        g_clear_pointer(earlier, stored_job_free);
    return 0;
}

int api_run_workspace_job(struct request *request, struct message *error)
{
    cleanup_record(workspace_summary) workspace = api_find_workspace(request, error);
    cleanup_record(stored_job) earlier = NULL;
    if (!workspace || find_repeated(request, &earlier, error) < 0)
        return -1;
    if (earlier)
        return api_respond_new_job(request, earlier->id, error);
    bool is_graded = job_kind_is(request_query(request, job_options)->kind, KIND_IS_GRADED);
    struct origin origin = {request->id, .problem = is_graded ? workspace->problem : NULL};
    if (submission_admit_from(request, origin, error) < 0 ||
        (!is_graded && check_idle(request, workspace, error) < 0))
        return -1;

    int status =
        upload_snapshot(request, workspace, is_graded ? SNAPSHOT_SOURCES : SNAPSHOT_WHOLE, error);
    if (status <= 0)
        return status;
    if (!is_graded &&
        snapshot_make_baseline(request->state, request->server->db, request->id, error) < 0)
        return -1;
    return api_submit_job_from(request, origin, error);
}

static int check_empty(struct request *request, struct message *error)
{
    cleanup_record(workspace_summary) workspace = api_find_workspace(request, error);
    if (!workspace)
        return -1;
    if (workspace->entry_count > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "Only an empty workspace takes an upload. Make a new one.",
                      "只有空的工作区可以接收上传。请新建一个。");
    return check_idle(request, workspace, error);
}

/* An import fills the workspace in the path, or else one that is made with the job. */
static struct origin origin_of_import(struct request *request, const char *new_id)
{
    if (request->id)
        return (struct origin){request->id, .is_import = true};
    const struct import_query *query = request_query(request, import_query);
    return (struct origin){new_id, query->problem, true, query->name ?: query->problem};
}

static int examine_import(struct request *request, struct origin origin,
                          struct stored_job **earlier, struct message *error)
{
    if (find_repeated(request, earlier, error) < 0)
        return -1;
    if (*earlier)
        return 0;
    int status = request->id
                     ? check_empty(request, error)
                     : api_check_new_workspace(request, origin.new_name, origin.problem, error);
    return status < 0 ? -1 : submission_admit_from(request, origin, error);
}

int api_admit_import(struct request *request, struct message *error)
{
    cleanup_record(stored_job) earlier = NULL;
    if (examine_import(request, origin_of_import(request, NULL), &earlier, error) < 0)
        return -1;
    if (earlier)
        room_note_repeat(request);
    return 0;
}

int api_import_workspace(struct request *request, struct message *error)
{
    g_autofree char *new_id = workspaces_make_id();
    struct origin origin = origin_of_import(request, new_id);
    cleanup_record(stored_job) earlier = NULL;
    if (examine_import(request, origin, &earlier, error) < 0)
        return -1;
    return earlier ? api_respond_new_job(request, earlier->id, error)
                   : api_submit_job_from(request, origin, error);
}
