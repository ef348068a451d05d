/* Makes a problem's next version, from files or from an earlier one, and shows what that would do.
 */
#include "common/problem/parse.h"
#include "server/api/authoring.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/problems/changes.h"
#include "server/problems/differences.h"
#include "server/store/problems.h"

struct problem *api_read_problem_files(struct request *request, struct problem_folder folder,
                                       struct message *error)
{
    if (request->id[0] == '.') {
        REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
               "Send a problem's id, and \"files\": an object from paths to texts.",
               "请提供题目 ID 和“files”：从路径到文本的对象。");
        return NULL;
    }
    cleanup_record(problem) problem = problem_parse(request->id, folder.files, error);
    if (problem && problem_check_one_default(request->server->problems, problem, error) == 0)
        return g_steal_pointer(&problem);
    request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return NULL;
}

/* Whoever agreed to a preview agreed to replace the version that it showed, and no other. */
static int check_replaced(struct request *request, struct replacement seen, int64_t newest,
                          struct message *error)
{
    if (!seen.replaces.is_set || seen.replaces.value == newest)
        return 0;
    return REFUSE(request, MHD_HTTP_CONFLICT, error,
                  "Nothing was published, since the problem is at version %d by now. Look at "
                  "the changes again.",
                  "题目现在已是第 %d 版，因此未发布任何内容。请重新查看改动。", (int)newest);
}

static int add_version(struct request *request, const struct problem *problem, int64_t restores,
                       struct message *error)
{
    struct server *server = request->server;
    if (problem_check_one_default(server->problems, problem, error) < 0)
        return request_refuse(request, MHD_HTTP_CONFLICT);
    if (problems_add(server->db, problem, request->user.id, restores, error) < 0)
        return -1;
    return problems_read_newest(server->db, &server->problems, error);
}

int api_publish_problem(struct request *request, const struct problem *problem,
                        struct replacement replacement, int64_t restores, struct message *error)
{
    const struct problem *live = problem_find(request->server->problems, problem->id, error);
    cleanup_list(problem_difference) differences = {0};
    if (live)
        differences = differences_list(live, problem);
    bool is_changed = !live || differences.count > 0;
    int64_t newest = live ? live->version : 0;
    if (is_changed && (check_replaced(request, replacement, newest, error) < 0 ||
                       add_version(request, problem, restores, error) < 0))
        return -1;
    struct pushed_problem pushed = {problem->id, newest + is_changed, is_changed};
    return respond_record(request, is_changed ? MHD_HTTP_CREATED : MHD_HTTP_OK, pushed_problem,
                          &pushed);
}

int api_push_problem(struct request *request, struct message *error)
{
    const struct push_terms *terms = request_body(request, push_terms);
    cleanup_record(problem) problem = api_read_problem_files(request, terms->folder, error);
    return problem ? api_publish_problem(request, problem, terms->replacement, 0, error) : -1;
}

/* Returns the document as it was pushed. */
static struct problem *find_earlier(struct request *request, int64_t version, struct message *error)
{
    if (version == 0) {
        REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Say which \"version\" to restore.",
               "请用“version”指明要恢复的版本。");
        return NULL;
    }
    struct problem *problem = api_find_problem_version(request, version, error);
    if (problem)
        problem->version = 0;
    return problem;
}

int api_restore_problem(struct request *request, struct message *error)
{
    const struct restore_terms *terms = request_body(request, restore_terms);
    int64_t version = terms->wanted.version;
    cleanup_record(problem) problem = find_earlier(request, version, error);
    return problem ? api_publish_problem(request, problem, terms->replacement, version, error) : -1;
}

static int send_changes(struct request *request, struct message *error)
{
    cleanup_record(problem_changes) changes =
        changes_describe(request->server->db, request->state, error);
    return changes ? respond_record(request, MHD_HTTP_OK, problem_changes, changes) : -1;
}

/* Takes ownership of the document, which may be NULL after a failure. */
static int preview(struct request *request, struct problem *problem, struct message *error)
{
    if (!problem)
        return -1;
    problem_free(request->state);
    request->state = problem;
    request->free_state = (GDestroyNotify)problem_free;
    return offload(request, send_changes, error);
}

int api_preview_files(struct request *request, struct message *error)
{
    const struct problem_folder *folder = request_body(request, problem_folder);
    return preview(request, api_read_problem_files(request, *folder, error), error);
}

int api_preview_restoring(struct request *request, struct message *error)
{
    int64_t version = request_query(request, version_query)->version;
    return preview(request, find_earlier(request, version, error), error);
}
