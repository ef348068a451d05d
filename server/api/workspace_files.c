/* A workspace's files. A write names the version that it replaces, so none is lost unseen. */
#include <string.h>

#include "server/api/room.h"
#include "server/api/workspaces.h"
#include "server/http/body.h"
#include "server/http/respond.h"
#include "server/workspaces/entries.h"

int api_write_workspace_entry(struct request *request, const char *id,
                              const struct workspace_entry *entry, struct message *error)
{
    static const unsigned STATUSES[] = {
        [ENTRY_BAD_PATH] = MHD_HTTP_BAD_REQUEST,
        [ENTRY_OBSTRUCTED] = MHD_HTTP_CONFLICT,
        [ENTRY_NO_ROOM] = MHD_HTTP_CONTENT_TOO_LARGE,
    };
    if (g_str_equal(entry->path, WORKSPACE_STATE) ||
        entries_path_is_below(entry->path, WORKSPACE_STATE))
        return REFUSE(request, MHD_HTTP_BAD_REQUEST, error, "Only jobs write in %s.",
                      "只有作业可以写入 %s。", WORKSPACE_STATE);
    int outcome = entries_write(request->server->db, id, entry, error);
    return outcome > ENTRY_WRITTEN ? request_refuse(request, STATUSES[outcome]) : outcome;
}

static int refuse_absent(struct request *request, const char *path, struct message *error)
{
    return REFUSE(request, MHD_HTTP_NOT_FOUND, error, "The workspace has no file \"%.400s\".",
                  "工作区中没有文件“%.400s”。", path);
}

static const char *asked_path(struct request *request)
{
    return request_query(request, file_query)->path;
}

/* Gives NULL if the workspace has no file or link at the path. */
static int find_file(struct request *request, struct workspace_entry **file, struct message *error)
{
    cleanup_record(workspace_summary) workspace = api_find_workspace(request, error);
    if (!workspace || workspaces_find_entry(request->server->db, request->id, asked_path(request),
                                            file, error) < 0)
        return -1;
    if (*file && (*file)->kind == ENTRY_FOLDER)
        g_clear_pointer(file, workspace_entry_free);
    return 0;
}

static void add_version_header(struct request *request, const struct workspace_entry *file)
{
    g_autofree char *tag = g_strdup_printf("\"%s\"", file->version);
    respond_add_header(request, MHD_HTTP_HEADER_ETAG, tag);
}

/* A proxy that compresses weakens the tag, so the version is looked for, not compared whole. */
static int check_condition(struct request *request, const struct workspace_entry *file,
                           struct message *error)
{
    const char *expected = request_headers(request, file_conditions)->if_match;
    bool expects_none =
        g_strcmp0(request_headers(request, file_conditions)->if_none_match, "*") == 0;
    if (!expected && !expects_none)
        return REFUSE(request, MHD_HTTP_PRECONDITION_REQUIRED, error,
                      "Send If-Match with the file's version, or If-None-Match: * for a new file.",
                      "请用 If-Match 给出文件的版本；新建文件时请用 If-None-Match: *。");
    if (expects_none && file)
        return REFUSE(request, MHD_HTTP_PRECONDITION_FAILED, error, "%.400s exists already.",
                      "%.400s 已存在。", asked_path(request));
    if (expected && !(file && strstr(expected, file->version)))
        return REFUSE(request, MHD_HTTP_PRECONDITION_FAILED, error,
                      "%.400s was changed or deleted elsewhere since you read it.",
                      "在你读取之后，%.400s 已在别处被修改或删除。", asked_path(request));
    return 0;
}

int api_get_workspace_file(struct request *request, struct message *error)
{
    cleanup_record(workspace_entry) file = NULL;
    if (find_file(request, &file, error) < 0)
        return -1;
    if (!file)
        return refuse_absent(request, asked_path(request), error);
    int fd = blobs_open(request->server->config->data, file->version, error);
    if (fd < 0)
        return -1;
    g_autofree char *name = g_path_get_basename(asked_path(request));
    add_version_header(request, file);
    respond_name_download(request, name);
    return respond_file(request, "application/octet-stream", fd, 0);
}

/* Gives the file that the request would replace, or NULL. */
static int examine_write(struct request *request, struct workspace_entry **old,
                         struct message *error)
{
    if (find_file(request, old, error) < 0 || check_condition(request, *old, error) < 0)
        return -1;
    room_set_terms(request, request->user.id, *old ? (*old)->bytes : 0);
    return room_take(request, 0, error);
}

int api_admit_workspace_file(struct request *request, struct message *error)
{
    cleanup_record(workspace_entry) old = NULL;
    return examine_write(request, &old, error);
}

int api_put_workspace_file(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    cleanup_record(workspace_entry) old = NULL;
    int kept = examine_write(request, &old, error) < 0 ? -1 : body_keep_upload(request);
    if (kept <= 0)
        return kept;
    bool is_program = old && old->kind == ENTRY_PROGRAM;
    struct workspace_entry entry = {asked_path(request), is_program ? ENTRY_PROGRAM : ENTRY_FILE,
                                    body_upload_hash(request), (int64_t)body_upload_size(request),
                                    g_get_real_time()};
    g_autoptr(db_transaction) transaction = db_begin(db, error);
    if (!transaction || api_write_workspace_entry(request, request->id, &entry, error) < 0 ||
        db_commit(transaction, error) < 0)
        return -1;
    room_release(request);
    add_version_header(request, &entry);
    return respond_record(request, old ? MHD_HTTP_OK : MHD_HTTP_CREATED, workspace_entry, &entry);
}

static int find_tree(struct request *request, const char *path, struct workspace_entry_list *tree,
                     struct message *error)
{
    if (workspaces_list_tree(request->server->db, request->id, path, tree, error) < 0)
        return -1;
    return tree->count > 0 ? 0 : refuse_absent(request, path, error);
}

/* A folder has no version, and goes with all that is in it. */
int api_remove_workspace_file(struct request *request, struct message *error)
{
    struct db *db = request->server->db;
    cleanup_record(workspace_entry) file = NULL;
    if (find_file(request, &file, error) < 0 || (file && check_condition(request, file, error) < 0))
        return -1;
    cleanup_list(workspace_entry) tree = {0};
    g_autoptr(db_transaction) transaction =
        find_tree(request, asked_path(request), &tree, error) < 0 ? NULL : db_begin(db, error);
    if (!transaction)
        return -1;
    FOR_EACH (entry, tree)
        if (workspaces_remove_entry(db, request->id, entry->path, error) < 0)
            return -1;
    return db_commit(transaction, error) < 0 ? -1 : respond_empty(request, MHD_HTTP_NO_CONTENT);
}

static int check_destination(struct request *request, const char *from, const char *to,
                             struct message *error)
{
    cleanup_list(workspace_entry) present = {0};
    if (workspaces_list_tree(request->server->db, request->id, to, &present, error) < 0)
        return -1;
    if (present.count > 0)
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "%.400s exists already.",
                      "%.400s 已存在。", to);
    if (entries_path_is_below(to, from))
        return REFUSE(request, MHD_HTTP_CONFLICT, error, "%.400s cannot be moved into itself.",
                      "不能把 %.400s 移到它自身之内。", from);
    return 0;
}

static int move_entry(struct request *request, const struct workspace_entry *entry,
                      const char *from, const char *to, struct message *error)
{
    struct db *db = request->server->db;
    const char *old_path = entry->path;
    g_autofree char *new_path = g_strconcat(to, old_path + strlen(from), NULL);
    if (workspaces_remove_entry(db, request->id, old_path, error) < 0)
        return -1;
    struct workspace_entry moved = {new_path, entry->kind, entry->version, entry->bytes,
                                    g_get_real_time()};
    return api_write_workspace_entry(request, request->id, &moved, error);
}

int api_move_workspace_file(struct request *request, struct message *error)
{
    const struct workspace_move *move = request_body(request, workspace_move);
    const char *from = move->from, *to = move->to;
    cleanup_record(workspace_summary) workspace = api_find_workspace(request, error);
    if (!workspace)
        return -1;
    cleanup_list(workspace_entry) tree = {0};
    if (find_tree(request, from, &tree, error) < 0 ||
        check_destination(request, from, to, error) < 0)
        return -1;
    g_autoptr(db_transaction) transaction = db_begin(request->server->db, error);
    if (!transaction)
        return -1;
    FOR_EACH (entry, tree)
        if (move_entry(request, entry, from, to, error) < 0)
            return -1;
    return db_commit(transaction, error) < 0 ? -1 : respond_empty(request, MHD_HTTP_NO_CONTENT);
}
