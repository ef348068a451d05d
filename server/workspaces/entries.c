#include "server/workspaces/entries.h"

#include <limits.h>
#include <string.h>

enum {
    DEPTH_LIMIT = 32,
};

bool entries_path_is_below(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

static bool is_valid_name(const char *name)
{
    for (const char *next = name; *next; next++)
        if (g_ascii_iscntrl(*next) || *next == '\\')
            return false;
    return *name && strlen(name) <= NAME_MAX && !g_str_equal(name, ".") && !g_str_equal(name, "..");
}

static bool is_valid_path(const char *path)
{
    if (strlen(path) > WORKSPACE_PATH_LIMIT_BYTES || !g_utf8_validate(path, -1, NULL))
        return false;
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++)
        if (!is_valid_name(*name))
            return false;
    return *names && g_strv_length(names) <= DEPTH_LIMIT;
}

static int check_parents(struct db *db, const char *id, const char *path, struct message *error)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *parent = g_strndup(path, slash - path);
        cleanup_record(workspace_entry) entry = NULL;
        if (workspaces_find_entry(db, id, parent, &entry, error) < 0)
            return -1;
        if (entry && entry->kind != ENTRY_FOLDER) {
            MESSAGE_SET(error, "%.400s is a file, so nothing can be put inside it.",
                        "%.400s 是文件，不能在其中放入内容。", parent);
            return ENTRY_OBSTRUCTED;
        }
    }
    return ENTRY_WRITTEN;
}

/* `old` is the entry that the new one replaces, or NULL. */
static int check_room(struct db *db, const char *id, const struct workspace_entry *entry,
                      const struct workspace_entry *old, struct message *error)
{
    cleanup_record(workspace_summary) sums = NULL;
    if (workspaces_find_sums(db, id, &sums, error) < 0)
        return -1;
    if (!sums)
        return FAIL_INTERNAL(error, "there is no workspace %s", id);
    int64_t bytes = sums->bytes - (old ? old->bytes : 0) + entry->bytes;
    if (bytes <= WORKSPACE_LIMIT_BYTES && (old || sums->entry_count < WORKSPACE_ENTRY_LIMIT))
        return ENTRY_WRITTEN;
    MESSAGE_SET(
        error,
        "A workspace holds up to %d files and %d MiB. Delete what you no longer need, such "
        "as build_out or test data.",
        "每个工作区最多 %d 个文件、%d MiB。请删除不再需要的内容，例如 build_out 或测试数据。",
        WORKSPACE_ENTRY_LIMIT, WORKSPACE_LIMIT_MIB);
    return ENTRY_NO_ROOM;
}

int entries_write(struct db *db, const char *id, const struct workspace_entry *entry,
                  struct message *error)
{
    if (!is_valid_path(entry->path)) {
        MESSAGE_SET(
            error,
            "A path is up to %d names with \"/\" between them, such as op_kernel/add.cpp, "
            "in at most %d bytes of UTF-8. No name is empty, \".\" or \"..\", longer than %d "
            "bytes, or has a backslash or a control character.",
            "路径最多由 %d 个名称组成，以“/”分隔，例如 op_kernel/add.cpp，为不超过 %d 字节的 "
            "UTF-8 文本。名称不能为空、“.”或“..”，不能超过 %d 字节，也不能含反斜杠或控制字符。",
            DEPTH_LIMIT, WORKSPACE_PATH_LIMIT_BYTES, NAME_MAX);
        return ENTRY_BAD_PATH;
    }
    cleanup_list(workspace_entry) tree = {0};
    if (workspaces_list_tree(db, id, entry->path, &tree, error) < 0)
        return -1;
    const struct workspace_entry *old =
        tree.count > 0 && g_str_equal(tree.items[0]->path, entry->path) ? tree.items[0] : NULL;
    if (tree.count > 0 && (!old || old->kind == ENTRY_FOLDER) && entry->kind != ENTRY_FOLDER) {
        MESSAGE_SET(error, "%.400s is a folder.", "%.400s 是文件夹。", entry->path);
        return ENTRY_OBSTRUCTED;
    }
    int outcome = check_parents(db, id, entry->path, error);
    if (outcome == ENTRY_WRITTEN)
        outcome = check_room(db, id, entry, old, error);
    if (outcome == ENTRY_WRITTEN && workspaces_put_entry(db, id, entry, error) < 0)
        return -1;
    return outcome;
}
