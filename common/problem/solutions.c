#include "common/problem/solutions.h"

#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "common/problem/parse.h"
#include "common/upload/rules.h"

enum {
    MAX_FILES = 2000,
    MAX_WRONG_SOLUTIONS = 50,
};

/* Returns NULL for what is no source. As in an upload, a source may have comments in GBK. */
static char *decode_source(const char *bytes, size_t length)
{
    if (memchr(bytes, '\0', length))
        return NULL;
    if (g_utf8_validate_len(bytes, length, NULL))
        return g_strdup(bytes);
    return g_convert(bytes, (gssize)length, "UTF-8", "GB18030", NULL, NULL, NULL)
               ?: g_utf8_make_valid(bytes, (gssize)length);
}

static int add_entry(cJSON *files, const char *name, const FTSENT *entry, struct message *error)
{
    int type = entry->fts_info;
    bool is_wanted = type == FTS_F && entry->fts_statp->st_size <= PROBLEM_MAX_FILE_KIB * 1024;
    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (type == FTS_DNR || type == FTS_NS || type == FTS_ERR ||
        (is_wanted && !g_file_get_contents(entry->fts_path, &bytes, &length, NULL)))
        return FAIL(error, "%s cannot be read.", "无法读取 %s。", entry->fts_path);
    g_autofree char *text = bytes ? decode_source(bytes, length) : NULL;
    g_autofree char *valid_name = g_utf8_make_valid(name, -1);
    if (text)
        json_set_text(files, valid_name, text);
    return 0;
}

static int add_part(cJSON *files, const char *folder, const char *part, struct message *error)
{
    g_autofree char *root = g_build_filename(folder, part, NULL);
    if (!g_file_test(root, G_FILE_TEST_IS_DIR))
        return 0;
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return FAIL_ERRNO(error, "%s", root);
    int status = 0;
    for (FTSENT *entry = fts_read(walk);
         entry && status == 0 && cJSON_GetArraySize(files) <= MAX_FILES; entry = fts_read(walk)) {
        g_autofree char *name = g_strconcat(part, entry->fts_path + strlen(root), NULL);
        if (upload_skips_path(WALK_SOURCES, entry->fts_name))
            fts_set(walk, entry, FTS_SKIP);
        else
            status = add_entry(files, name, entry, error);
    }
    fts_close(walk);
    return status;
}

int problem_solutions_read(const char *folder, cJSON *files, struct message *error)
{
    if (add_part(files, folder, "solution", error) < 0 ||
        add_part(files, folder, "wrong", error) < 0)
        return -1;
    return problem_solutions_check(folder, files, error);
}

int problem_solutions_check(const char *folder, const cJSON *files, struct message *error)
{
    if (cJSON_GetArraySize(files) > MAX_FILES)
        return FAIL(error, "%s: a problem can have %d files, its solutions included.",
                    "%s：一道题连同各个解答最多有 %d 个文件。", folder, MAX_FILES);
    bool has_solution = false;
    const cJSON *file;
    cJSON_ArrayForEach (file, files) {
        if (!cJSON_IsString(file) || !g_utf8_validate(file->string, -1, NULL))
            return FAIL(error, "%s: every file must be a text, with its path in UTF-8.",
                        "%s：每个文件都必须是文本，且路径为 UTF-8 编码。", folder);
        has_solution |= g_str_has_prefix(file->string, "solution/");
    }
    if (!has_solution)
        return FAIL(error, "%s/solution: the check needs a project that passes, in this folder.",
                    "%s/solution：验证需要此文件夹中有一个能通过的工程。", folder);
    g_autoptr(GPtrArray) wrong = problem_solutions_list_wrong(files);
    if (wrong->len > MAX_WRONG_SOLUTIONS)
        return FAIL(error, "%s/wrong: a problem can have %d wrong solutions.",
                    "%s/wrong：一道题最多有 %d 个错误解。", folder, MAX_WRONG_SOLUTIONS);
    return 0;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

GPtrArray *problem_solutions_list_wrong(const cJSON *files)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    const cJSON *file;
    cJSON_ArrayForEach (file, files) {
        const char *path = file->string;
        const char *end =
            g_str_has_prefix(path, "wrong/") ? strchr(path + strlen("wrong/"), '/') : NULL;
        g_autofree char *name = end ? g_strndup(path, end - path) : NULL;
        if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}
