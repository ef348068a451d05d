#include "common/problem/folder.h"

#include <glib/gstdio.h>
#include <string.h>

#include "common/upload/rules.h"

enum {
    MAX_STARTER_DEPTH = 8,
};

static const char *const NAMED_FILES[] = {"operator.json", "problem.json", "reference.py",
                                          "statement.md", "statement.zh.md"};

/* Returns the text with no byte order mark and with plain line ends, for g_free. */
static char *read_text(const char *path, struct message *error)
{
    GStatBuf status;
    g_autofree char *bytes = NULL;
    gsize length;
    if (g_stat(path, &status) == 0 && status.st_size > PROBLEM_MAX_FILE_KIB * 1024) {
        MESSAGE_SET(error, "%s: the file is larger than %d KiB.", "%s：文件超过 %d KiB。", path,
                    PROBLEM_MAX_FILE_KIB);
        return NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &length, NULL)) {
        MESSAGE_SET(error, "%s: the file is missing or cannot be read.",
                    "%s：文件不存在或无法读取。", path);
        return NULL;
    }
    if (!g_utf8_validate_len(bytes, length, NULL)) {
        MESSAGE_SET(error, "%s: the text is not UTF-8. Save the file as UTF-8.",
                    "%s：不是 UTF-8 文本。请以 UTF-8 编码保存。", path);
        return NULL;
    }
    GString *text =
        g_string_new(bytes + (g_str_has_prefix(bytes, "\uFEFF") ? strlen("\uFEFF") : 0));
    g_string_replace(text, "\r\n", "\n", 0);
    return g_string_free(text, false);
}

static int add_file(cJSON *files, const char *folder, const char *name, struct message *error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = read_text(path, error);
    if (!text)
        return -1;
    json_set_text(files, name, text);
    return 0;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Lists a folder in order, without what editors and file managers leave in it. */
static GPtrArray *list_folder(const char *folder, struct message *error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries) {
        MESSAGE_SET(error, "%s: the folder is missing or cannot be read.",
                    "%s：文件夹不存在或无法读取。", folder);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(entries); name; name = g_dir_read_name(entries))
        if (!upload_skips_path(WALK_PROBLEM, name))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

static int add_starter(cJSON *files, const char *folder, const char *relative, int depth,
                       struct message *error)
{
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    if (depth > MAX_STARTER_DEPTH || cJSON_GetArraySize(files) > PROBLEM_MAX_STARTER_FILES)
        return FAIL(error, "%s: a starter can have %d files, %d folders deep.",
                    "%s：初始工程最多有 %d 个文件、%d 层目录。", path, PROBLEM_MAX_STARTER_FILES,
                    MAX_STARTER_DEPTH);
    /* A link could publish the solution. */
    if (depth > 0 && g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return FAIL(error, "%s: a starter cannot hold links.", "%s：初始工程中不能有符号链接。",
                    path);
    if (depth > 0 && !g_file_test(path, G_FILE_TEST_IS_DIR))
        return add_file(files, folder, relative, error);
    g_autoptr(GPtrArray) names = list_folder(path, error);
    if (!names)
        return -1;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *child = g_build_filename(relative, names->pdata[i], NULL);
        if (add_starter(files, folder, child, depth + 1, error) < 0)
            return -1;
    }
    return 0;
}

cJSON *problem_read_files(const char *folder, struct message *error)
{
    g_autoptr(cJSON) files = cJSON_CreateObject();
    if (add_starter(files, folder, "starter", 0, error) < 0)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED_FILES); i++)
        if (add_file(files, folder, NAMED_FILES[i], error) < 0)
            return NULL;
    return g_steal_pointer(&files);
}

struct problem *problem_load(const char *folder, struct message *error)
{
    g_autoptr(cJSON) files = problem_read_files(folder, error);
    return files ? problem_parse(folder, files, error) : NULL;
}

int problem_load_all(const char *folder, struct problem_list *problems, struct message *error)
{
    g_autoptr(GPtrArray) names = list_folder(folder, error);
    if (!names)
        return -1;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            continue;
        cleanup_record(problem) problem = problem_load(path, error);
        if (!problem || problem_check_one_default(*problems, problem, error) < 0)
            return -1;
        LIST_ADD(*problems, g_steal_pointer(&problem));
    }
    return 0;
}
