/* A workspace as an archive: the upload of a job, a download, or an upload that fills it. */
#include "server/api/api.h"
#include "server/api/workspaces.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/store/jobs.h"
#include "server/submission.h"
#include "server/workspaces/snapshot.h"

struct packing {
    struct snapshot *snapshot;
    GBytes *archive; /* NULL if it could not be made. */
    struct message failure;
};

static void packing_free(void *state)
{
    g_autofree struct packing *packing = state;
    snapshot_free(packing->snapshot);
    g_bytes_unref(packing->archive);
}

static void pack(struct request *request)
{
    struct packing *packing = request->state;
    packing->archive = snapshot_pack(packing->snapshot, &packing->failure);
}

/* Returns 1 once request->state holds the archive. After 0 the handler is called again. */
static int wait_for_archive(struct request *request, enum snapshot_scope scope,
                            struct message *error)
{
    struct packing *packing = request->state;
    if (packing) {
        *error = packing->failure;
        return packing->archive ? 1 : -1;
    }
    struct snapshot *snapshot = snapshot_take(request->server->db, request->id, scope, error);
    if (!snapshot)
        return -1;
    request->state = packing = g_new0(struct packing, 1);
    request->free_state = packing_free;
    packing->snapshot = snapshot;
    return wait_for_work(request, pack, error);
}

int api_get_workspace_archive(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workspace = api_find_workspace(request, error);
    int status = workspace ? wait_for_archive(request, SNAPSHOT_PROJECT, error) : -1;
    if (status <= 0)
        return status;
    const struct packing *packing = request->state;
    g_autofree char *name = g_strconcat(json_string(workspace, "name", ""), ".tar.gz", NULL);
    return respond_download(request, "application/gzip", name, packing->archive);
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

static void preset_options(struct request *request, const char *name, const char *value)
{
    if (!request->job_options)
        request->job_options = cJSON_CreateObject();
    json_set_text(request->job_options, "workspace", request->id);
    if (value)
        json_set_text(request->job_options, name, value);
}

static int submit(struct request *request, struct message *error)
{
    g_autoptr(cJSON) record = NULL;
    int status = submission_accept(request, &record, error);
    if (!record)
        return status;
    const char *job_id = json_string(record, "id", "");
    if (workspaces_set_last_job(request->server->db, request->id, job_id, error) < 0)
        return -1;
    return api_respond_new_job(request, job_id, error);
}

/* The files may have changed since the first request, not least through its own job. */
static int find_repeated(struct request *request, cJSON **earlier, struct message *error)
{
    if (jobs_find_by_key(request->server->db, request->user.id,
                         request_header(request, "Idempotency-Key"), earlier, error) < 0)
        return -1;
    if (!g_str_equal(json_string(json_member(*earlier, "asked"), "workspace", ""), request->id))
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
    preset_options(request, "problem",
                   needs_problem ? json_string(workspace, "problem", NULL) : NULL);
    if (submission_admit(request, error) < 0 ||
        (!is_graded && check_idle(request, workspace, error) < 0))
        return -1;

    int status = wait_for_archive(request, is_graded ? SNAPSHOT_SOURCES : SNAPSHOT_WHOLE, error);
    if (status <= 0)
        return status;
    const struct packing *packing = request->state;
    if (body_supply_upload(request, packing->archive, error) < 0 ||
        (!is_graded &&
         workspaces_set_baseline(request->server->db, request->id, packing->snapshot->entries,
                                 packing->snapshot->taken_us, error) < 0))
        return -1;
    return submit(request, error);
}

static int examine_upload(struct request *request, cJSON **earlier, struct message *error)
{
    g_autoptr(cJSON) workspace = api_find_workspace(request, error);
    if (!workspace || find_repeated(request, earlier, error) < 0)
        return -1;
    if (*earlier)
        return 0;
    if (json_integer(workspace, "entry_count", 0) > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "Only an empty workspace takes an upload. Make a new one.",
                      "只有空的工作区可以接收上传。请新建一个。");
    preset_options(request, "kind", "import");
    return check_idle(request, workspace, error) < 0 ? -1 : submission_admit(request, error);
}

int api_admit_workspace_upload(struct request *request, struct message *error)
{
    g_autoptr(cJSON) earlier = NULL;
    return examine_upload(request, &earlier, error);
}

int api_upload_to_workspace(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    g_autoptr(cJSON) earlier = NULL;
    if (examine_upload(request, &earlier, error) < 0)
        return -1;
    if (earlier)
        return api_respond_new_job(request, json_string(earlier, "id", ""), error);
    if (workspaces_set_baseline(db, request->id, NULL, g_get_real_time(), error) < 0)
        return -1;
    return submit(request, error);
}
