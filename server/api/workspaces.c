/* Making, listing, changing and deleting workspaces. */
#include "server/api/workspaces.h"

#include <string.h>

#include "common/route.h"
#include "common/workspace.h"
#include "server/api/fields.h"
#include "server/http/body.h"
#include "server/http/respond.h"

enum {
    WORKSPACES_PER_USER = 20,
};

static cJSON *find_own(struct request *request, const char *id, struct message *error)
{
    cJSON *workspace;
    if (workspaces_find(request->server->db, request->user.id, id, &workspace, error) == 0 &&
        !workspace)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have no workspace \"%s\".",
               "你没有工作区“%s”。", id);
    return workspace;
}

cJSON *api_find_workspace(struct request *request, struct message *error)
{
    return find_own(request, request->id, error);
}

static int respond_workspace(struct request *request, unsigned status, const char *id,
                             struct message *error)
{
    g_autoptr(cJSON) workspace = find_own(request, id, error);
    cJSON *entries = workspace ? workspaces_list_entries(request->server->db, id, error) : NULL;
    if (!entries)
        return -1;
    cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        cJSON_DeleteItemFromObjectCaseSensitive(entry, "changed_us");
    json_set(workspace, "entries", entries);
    cJSON_AddNumberToObject(workspace, "entry_limit", WORKSPACE_ENTRY_LIMIT);
    cJSON_AddNumberToObject(workspace, "byte_limit", WORKSPACE_LIMIT_BYTES);
    return respond_json(request, status, workspace);
}

int api_get_workspace(struct request *request, struct message *error)
{
    return respond_workspace(request, MHD_HTTP_OK, request->id, error);
}

int api_list_workspaces(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workspaces = workspaces_list(request->server->db, request->user.id, error);
    return workspaces ? respond_items(request, workspaces, NULL) : -1;
}

/* Gives NULL for what the body lacks. */
static int read_fields(struct request *request, char **name, const cJSON **problem,
                       struct message *error)
{
    g_autofree char *problem_id = NULL;
    if (FIELDS_ALLOW(request, error, "name", "problem") < 0 ||
        fields_line(request, "name", name, error) < 0 ||
        fields_line(request, "problem", &problem_id, error) < 0)
        return -1;
    if (*name && !**name)
        g_clear_pointer(name, g_free);
    *problem = problem_id ? route_find_problem(request->server->problems, problem_id, error) : NULL;
    return problem_id && !*problem ? request_refuse(request, MHD_HTTP_NOT_FOUND) : 0;
}

static int check_count(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workspaces = workspaces_list(request->server->db, request->user.id, error);
    if (!workspaces)
        return -1;
    if (cJSON_GetArraySize(workspaces) < WORKSPACES_PER_USER)
        return 0;
    return REFUSE(request, MHD_HTTP_CONFLICT, error,
                  "A user can have %d workspaces. Delete one first.",
                  "每个用户最多有 %d 个工作区。请先删除一个。", WORKSPACES_PER_USER);
}

static int copy_starter(struct request *request, const char *id, const cJSON *problem,
                        struct message *error)
{
    const cJSON *file;
    cJSON_ArrayForEach (file, json_member(problem, "starter")) {
        g_autoptr(GBytes) text = g_bytes_new(file->valuestring, strlen(file->valuestring));
        struct workspace_entry entry = {file->string, "file", text, g_get_real_time()};
        if (api_write_workspace_entry(request, id, &entry, error) < 0)
            return -1;
    }
    return 0;
}

int api_add_workspace(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    g_autofree char *name = NULL;
    const cJSON *problem;
    if (read_fields(request, &name, &problem, error) < 0 || check_count(request, error) < 0 ||
        body_check_room(request, error) < 0)
        return -1;
    const char *problem_id = json_string(problem, "id", NULL);
    if (!name && !problem_id)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "A workspace needs a name or a problem.", "工作区需要名称或题目。");
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    g_autofree char *id =
        transaction ? workspaces_add(db, request->user.id, name ?: problem_id, problem_id, error)
                    : NULL;
    if (!id || copy_starter(request, id, problem, error) < 0 || db_commit(transaction, error) < 0)
        return -1;
    return respond_workspace(request, MHD_HTTP_CREATED, id, error);
}

int api_change_workspace(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workspace = api_find_workspace(request, error);
    g_autofree char *name = NULL;
    const cJSON *problem;
    if (!workspace || read_fields(request, &name, &problem, error) < 0 ||
        workspaces_change(request->server->db, request->id, name, json_string(problem, "id", NULL),
                          error) < 0)
        return -1;
    return respond_workspace(request, MHD_HTTP_OK, request->id, error);
}

int api_remove_workspace(struct request *request, struct message *error)
{
    g_autoptr(cJSON) workspace = api_find_workspace(request, error);
    if (!workspace || workspaces_remove(request->server->db, request->id, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
