/* Making, listing, changing and deleting workspaces. */
#include "server/api/workspaces.h"

#include <string.h>

#include "common/protocol/route.h"
#include "common/record/check.h"
#include "server/api/room.h"
#include "server/http/page.h"
#include "server/http/respond.h"
#include "server/http/wait.h"
#include "server/store/blobs.h"

enum {
    WORKSPACES_PER_USER = 20,
    SNAPSHOTS_PER_USER = 128,
};

static struct workspace_summary *find_own(struct request *request, const char *id,
                                          struct message *error)
{
    struct workspace_summary *workspace;
    if (workspaces_find(request->server->db, request->user.id, id, &workspace, error) == 0 &&
        !workspace)
        REFUSE(request, MHD_HTTP_NOT_FOUND, error, "You have no workspace \"%s\".",
               "你没有工作区“%s”。", id);
    return workspace;
}

struct workspace_summary *api_find_workspace(struct request *request, struct message *error)
{
    return find_own(request, request->id, error);
}

struct snapshot *api_take_snapshot(struct request *request, enum snapshot_scope scope,
                                   struct message *error)
{
    if (snapshot_count_of(request->user.id) < SNAPSHOTS_PER_USER)
        return snapshot_take(request->server->db, request->id, request->user.id, scope, error);
    respond_add_header(request, MHD_HTTP_HEADER_RETRY_AFTER, "5");
    REFUSE(request, MHD_HTTP_TOO_MANY_REQUESTS, error,
           "%d copies of your workspaces are being packed or downloaded. Wait for some to end.",
           "你的工作区已有 %d 份正在打包或下载。请等待其中一些结束。", SNAPSHOTS_PER_USER);
    return NULL;
}

static int respond_workspace(struct request *request, unsigned status, const char *id,
                             struct message *error)
{
    cleanup_record(workspace_summary) summary = find_own(request, id, error);
    cleanup_list(workspace_entry) entries = {0};
    if (!summary || workspaces_list_entries(request->server->db, id, &entries, error) < 0)
        return -1;
    struct workspace_document workspace = {*summary, entries, WORKSPACE_ENTRY_LIMIT,
                                           WORKSPACE_LIMIT_BYTES};
    return respond_record(request, status, workspace_document, &workspace);
}

int api_get_workspace(struct request *request, struct message *error)
{
    return respond_workspace(request, MHD_HTTP_OK, request->id, error);
}

int api_list_workspaces(struct request *request, struct message *error)
{
    cleanup_list(workspace_summary) workspaces = {0};
    if (workspaces_list(request->server->db, request->user.id, &workspaces, error) < 0)
        return -1;
    return respond_list(request, workspace_summary, workspaces);
}

/* An empty name counts as none. */
static struct workspace_settings read_settings(struct request *request)
{
    const struct workspace_settings *given = request_body(request, workspace_settings);
    return (struct workspace_settings){given->name && *given->name ? given->name : NULL,
                                       given->problem};
}

static int check_problem(struct request *request, const char *id, struct message *error)
{
    if (id && !problem_find(request->server->problems, id, error))
        return request_refuse(request, MHD_HTTP_NOT_FOUND);
    return 0;
}

static int check_count(struct request *request, struct message *error)
{
    cleanup_list(workspace_summary) workspaces = {0};
    if (workspaces_list(request->server->db, request->user.id, &workspaces, error) < 0)
        return -1;
    if (workspaces.count < WORKSPACES_PER_USER)
        return 0;
    return REFUSE(request, MHD_HTTP_CONFLICT, error,
                  "A user can have %d workspaces. Delete one first.",
                  "每个用户最多有 %d 个工作区。请先删除一个。", WORKSPACES_PER_USER);
}

int api_check_new_workspace(struct request *request, const char *name, const char *problem,
                            struct message *error)
{
    if (check_problem(request, problem, error) < 0)
        return -1;
    if (!name)
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "A workspace needs a name or a problem.", "工作区需要名称或题目。");
    if (!text_is_line(name))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error,
                      "A workspace's name is one line of up to %d characters.",
                      "工作区名称应为不超过 %d 个字符的单行文本。", LONGEST_LINE);
    return check_count(request, error);
}

/* A problem's starter on its way into blobs. */
struct starter {
    cJSON *texts;        /* By path. */
    GPtrArray *contents; /* In the same order. */
    int status;
    struct message failure;
};

static void starter_free(void *state)
{
    g_autofree struct starter *starter = state;
    cJSON_Delete(starter->texts);
    g_ptr_array_unref(starter->contents);
}

static int write_texts(struct starter *starter, const char *data, struct message *error)
{
    const cJSON *text;
    cJSON_ArrayForEach (text, starter->texts) {
        blob_writer *writer = blob_batch_add(starter->contents, data, error);
        if (!writer ||
            blob_writer_append(writer, text->valuestring, strlen(text->valuestring), error) < 0)
            return -1;
    }
    return blob_batch_commit(starter->contents, error);
}

static void write_starter(struct request *request)
{
    struct starter *starter = request->state;
    starter->status =
        write_texts(starter, request->server->config->data, &starter->failure) < 0 ? -1 : 1;
}

/* Returns 1 once the starter is on disk. After 0 the handler is called again. */
static int keep_starter(struct request *request, const char *problem_id, struct message *error)
{
    struct starter *starter = request->state;
    if (starter) {
        *error = starter->failure;
        return starter->status;
    }
    request->state = starter = g_new(struct starter, 1);
    request->free_state = starter_free;
    cleanup_record(problem_details) details =
        problem_show(problem_find(request->server->problems, problem_id, error));
    *starter = (struct starter){
        .texts = g_steal_pointer(&details->starter),
        .contents = blob_batch_new(),
    };
    int64_t bytes = 0;
    const cJSON *text;
    cJSON_ArrayForEach (text, starter->texts)
        bytes += (int64_t)strlen(text->valuestring);
    return room_take(request, bytes, error) < 0 ? -1 : wait_for_work(request, write_starter);
}

static int enter_starter(struct request *request, const char *id, struct message *error)
{
    const struct starter *starter = request->state;
    unsigned index = 0;
    const cJSON *text;
    cJSON_ArrayForEach (text, starter->texts) {
        blob_writer *content = starter->contents->pdata[index++];
        struct workspace_entry entry = {text->string, ENTRY_FILE, blob_writer_hash(content),
                                        (int64_t)blob_writer_size(content), g_get_real_time()};
        if (api_write_workspace_entry(request, id, &entry, error) < 0)
            return -1;
    }
    return 0;
}

int api_add_workspace(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    const char *problem = read_settings(request).problem;
    const char *name = read_settings(request).name ?: problem;
    if (api_check_new_workspace(request, name, problem, error) < 0 ||
        room_check_disk(request, 0, error) < 0)
        return -1;
    int status = problem ? keep_starter(request, problem, error) : 1;
    if (status <= 0)
        return status;
    g_autofree char *id = workspaces_make_id();
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || workspaces_add(db, id, request->user.id, name, problem, error) < 0 ||
        (problem && enter_starter(request, id, error) < 0) || db_commit(transaction, error) < 0)
        return -1;
    room_release(request);
    return respond_workspace(request, MHD_HTTP_CREATED, id, error);
}

int api_change_workspace(struct request *request, struct message *error)
{
    cleanup_record(workspace_summary) workspace = api_find_workspace(request, error);
    struct workspace_settings settings = read_settings(request);
    if (!workspace || check_problem(request, settings.problem, error) < 0 ||
        workspaces_change(request->server->db, request->id, settings.name, settings.problem,
                          error) < 0)
        return -1;
    return respond_workspace(request, MHD_HTTP_OK, request->id, error);
}

int api_remove_workspace(struct request *request, struct message *error)
{
    cleanup_record(workspace_summary) workspace = api_find_workspace(request, error);
    if (!workspace || workspaces_remove(request->server->db, request->id, error) < 0)
        return -1;
    return respond_empty(request, MHD_HTTP_NO_CONTENT);
}
