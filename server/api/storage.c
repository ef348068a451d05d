/* Shows the space that a user takes, and frees it. */
#include "server/access/audit_trail.h"
#include "server/api/api.h"
#include "server/api/jobs.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/space/claims.h"
#include "server/store/space.h"
#include "server/store/workspaces.h"

static const double PAUSE_BETWEEN_STEPS_S = 0.002;

struct freeing {
    struct space_walk walk;
    int64_t bytes_before;
};

static int64_t find_owner(struct request *request, const struct subject_query *subject,
                          struct message *error)
{
    int64_t id = api_find_subject(request, subject, error);
    if (id < 0 || id == request->user.id)
        return id;
    cleanup_record(user_profile) owner = users_describe(request->server->db, id, error);
    if (!owner || api_check_authority(request, owner->role, error) < 0)
        return -1;
    return id;
}

static int send_storage(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const struct storage_query *query = request_query(request, storage_query);
    int64_t user_id = find_owner(request, &query->subject, error);
    cleanup_record(user_profile) user = user_id < 0 ? NULL : users_describe(db, user_id, error);
    cleanup_record(storage) storage = storage_new();
    if (!user || space_read_use(db, user_id, &storage->use, error) < 0 ||
        space_list_jobs(db, user_id, query->limit, &storage->jobs, error) < 0 ||
        workspaces_list(db, user_id, &storage->workspaces, error) < 0)
        return -1;
    int64_t limit_bytes = claims_limit_bytes(request->server->config);
    text_set(&storage->user, user->name);
    text_set(&storage->user_display_name, user->display_name);
    storage->limit_bytes =
        (struct maybe_integer){limit_bytes, .is_set = limit_bytes != SPACE_UNLIMITED};
    storage->used_bytes = space_total(storage->use);
    return respond_record(request, MHD_HTTP_OK, storage, storage);
}

int api_get_storage(struct request *request, struct message *error)
{
    return offload(request, send_storage, error);
}

static int refuse_needed(struct request *request, const char *id, enum space_need need,
                         struct message *error)
{
    if (need == NEED_UNFINISHED)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The job %s has not finished. Wait for it, or cancel it.",
                      "作业 %s 尚未结束。请等待其完成，或先取消。", id);
    if (need == NEED_CERTIFICATE)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "A certificate rests on the job %s, so its upload stays.",
                      "有证书以作业 %s 为依据，因此其上传文件必须保留。", id);
    if (need == NEED_ATTEMPT && request->user.role == ROLE_LEARNER)
        return REFUSE(request, MHD_HTTP_CONFLICT, error,
                      "The job %s has scored in an exam, so only staff can delete its upload.",
                      "作业 %s 已在考试中得分，只有教师和管理员可以删除其上传文件。", id);
    return REFUSE(
        request, MHD_HTTP_CONFLICT, error,
        "The job %s is an attempt at an exam, and could not be regraded without its "
        "upload. To delete it all the same, include attempts.",
        "作业 %s 是一次考试提交，删除上传文件后将无法重新评测。如仍要删除，请指明包含考试提交。",
        id);
}

static int free_job(struct request *request, const struct space_walk *walk, const char *id,
                    struct message *error)
{
    cleanup_record(job_files) job = NULL;
    if (space_find_job(request->server->db, walk->user_id, id, &job, error) < 0)
        return -1;
    if (!job)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "This user has no job \"%.100s\".",
                      "该用户没有作业“%.100s”。", id);
    return job->need > walk->most_need ? refuse_needed(request, id, job->need, error)
                                       : space_release_job(request->server->db, id, error);
}

static int free_workspace(struct request *request, int64_t user_id, const char *id,
                          struct message *error)
{
    cleanup_record(workspace_summary) workspace = NULL;
    if (workspaces_find(request->server->db, user_id, id, &workspace, error) < 0)
        return -1;
    if (!workspace)
        return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "This user has no workspace \"%.100s\".",
                      "该用户没有工作区“%.100s”。", id);
    return workspaces_remove(request->server->db, id, error);
}

/* One refusal leaves all as it was. */
static int free_named(struct request *request, const struct space_walk *walk, struct message *error)
{
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction)
        return -1;
    const struct freeing_terms *terms = request_body(request, freeing_terms);
    FOR_EACH (id, terms->jobs)
        if (free_job(request, walk, id, error) < 0)
            return -1;
    FOR_EACH (id, terms->workspaces)
        if (free_workspace(request, walk->user_id, id, error) < 0)
            return -1;
    return db_commit(transaction, error);
}

/* A learner who could delete an attempt that has scored would be safe from any regrade. */
static int begin_freeing(struct request *request, struct message *error)
{
    bool takes_attempts = request_body(request, freeing_terms)->attempts;
    int64_t user_id = find_owner(request, request_query(request, subject_query), error);
    struct space_use use;
    if (user_id < 0 ||
        ((user_id != request->user.id || takes_attempts) && request->user.role != ROLE_LEARNER &&
         audit_trail_begin(request, error) < 0) ||
        space_read_use(request->server->db, user_id, &use, error) < 0)
        return -1;
    enum space_need granted =
        request->user.role == ROLE_LEARNER ? NEED_FAILED_ATTEMPT : NEED_ATTEMPT;
    struct freeing *freeing = request->state = g_new(struct freeing, 1);
    request->free_state = g_free;
    *freeing = (struct freeing){{user_id, .most_need = takes_attempts ? granted : NEED_NONE},
                                space_total(use)};
    return free_named(request, &freeing->walk, error);
}

int api_free_storage(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    if (!request->state && begin_freeing(request, error) < 0)
        return -1;
    struct freeing *freeing = request->state;
    int has_more = request_body(request, freeing_terms)->all_jobs
                       ? space_release_next(db, &freeing->walk, error)
                       : 0;
    if (has_more > 0) {
        /* Other requests have their turns between the steps. */
        wait_restart_clock(request);
        wait_for_topic(request, "pause", PAUSE_BETWEEN_STEPS_S);
        return 0;
    }
    struct space_use use;
    if (has_more < 0 || space_read_use(db, freeing->walk.user_id, &use, error) < 0)
        return -1;
    struct freed_space freed = {MAX(freeing->bytes_before - space_total(use), 0), space_total(use)};
    return respond_record(request, MHD_HTTP_OK, freed_space, &freed);
}
