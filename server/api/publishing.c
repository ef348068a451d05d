/* Makes a problem's next version, from files or from an earlier one, and shows what that would do.
 */
#include "common/problem/parse.h"
#include "common/protocol/route.h"
#include "server/api/api.h"
#include "server/api/authoring.h"
#include "server/api/fields.h"
#include "server/http/body.h"
#include "server/http/offload.h"
#include "server/http/respond.h"
#include "server/problems/changes.h"
#include "server/problems/differences.h"
#include "server/store/problems.h"

struct problem *api_read_problem_files(struct request *request, struct message *error)
{
    const cJSON *files = json_member(body_json(request), "files");
    if (!cJSON_IsObject(files) || request->id[0] == '.') {
        REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
               "Send a problem's id, and \"files\": an object from paths to texts.",
               "请提供题目 ID 和“files”：从路径到文本的对象。");
        return NULL;
    }
    cleanup_record(problem) problem = problem_parse(request->id, files, error);
    if (problem && problem_check_one_default(request->server->problems, problem, error) == 0)
        return g_steal_pointer(&problem);
    request_refuse(request, MHD_HTTP_BAD_REQUEST);
    return NULL;
}

/* Whoever agreed to a preview agreed to replace the version that it showed, and no other. */
static int check_replaced(struct request *request, const struct problem *live,
                          struct message *error)
{
    double newest = (double)(live ? live->version : 0);
    double seen = newest;
    if (fields_number(request, "replaces", (struct number_range){0, PROBLEM_VERSIONS.most, true},
                      &seen, error) < 0)
        return -1;
    if (seen == newest)
        return 0;
    return REFUSE(request, MHD_HTTP_CONFLICT, error,
                  "Nothing was published, since the problem is at version %.0f by now. Look at "
                  "the changes again.",
                  "题目现在已是第 %.0f 版，因此未发布任何内容。请重新查看改动。", newest);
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

cJSON *api_publish_problem(struct request *request, const struct problem *problem, int64_t restores,
                           struct message *error)
{
    const char *id = problem->id;
    const struct problem *live = problem_find(request->server->problems, id, error);
    g_autoptr(cJSON) differences = live ? differences_list(live, problem) : NULL;
    bool is_changed = !live || differences->child;
    double version = (double)(live ? live->version : 0) + is_changed;
    if (is_changed && (check_replaced(request, live, error) < 0 ||
                       add_version(request, problem, restores, error) < 0))
        return NULL;
    cJSON *answer = cJSON_CreateObject();
    json_set_text(answer, "id", id);
    cJSON_AddNumberToObject(answer, "version", version);
    cJSON_AddBoolToObject(answer, "changed", is_changed);
    return answer;
}

int api_respond_published(struct request *request, const cJSON *answer)
{
    return respond_json(request, json_is_true(answer, "changed") ? MHD_HTTP_CREATED : MHD_HTTP_OK,
                        answer);
}

int api_push_problem(struct request *request, struct message *error)
{
    if (FIELDS_ALLOW(request, error, "files", "replaces") < 0)
        return -1;
    cleanup_record(problem) problem = api_read_problem_files(request, error);
    g_autoptr(cJSON) answer = problem ? api_publish_problem(request, problem, 0, error) : NULL;
    return answer ? api_respond_published(request, answer) : -1;
}

/* Returns the document as it was pushed. */
static struct problem *find_earlier(struct request *request, double version, struct message *error)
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
    double version = 0;
    if (FIELDS_ALLOW(request, error, "version", "replaces") < 0 ||
        fields_number(request, "version", PROBLEM_VERSIONS, &version, error) < 0)
        return -1;
    cleanup_record(problem) problem = find_earlier(request, version, error);
    g_autoptr(cJSON) answer =
        problem ? api_publish_problem(request, problem, (int64_t)version, error) : NULL;
    return answer ? api_respond_published(request, answer) : -1;
}

static int send_changes(struct request *request, struct message *error)
{
    g_autoptr(cJSON) changes = changes_describe(request->server->db, request->state, error);
    return changes ? respond_json(request, MHD_HTTP_OK, changes) : -1;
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
    if (FIELDS_ALLOW(request, error, "files") < 0)
        return -1;
    return preview(request, api_read_problem_files(request, error), error);
}

int api_preview_restoring(struct request *request, struct message *error)
{
    double version = 0;
    if (request_number(request, "version", PROBLEM_VERSIONS, &version, error) < 0)
        return -1;
    return preview(request, find_earlier(request, version, error), error);
}
