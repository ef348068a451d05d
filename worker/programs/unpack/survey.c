#include "worker/programs/unpack/survey.h"

#include <string.h>

#include "common/upload/rules.h"
#include "worker/source/code.h"

enum {
    LISTED_PROJECTS = 4,
};

static void list_files(const char *folder, GPtrArray *files)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return;
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (upload_skips_entry(WALK_SEARCH, path) || g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            continue;
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            list_files(path, files);
        else
            g_ptr_array_add(files, g_steal_pointer(&path));
    }
}

static bool is_source(const char *path)
{
    static const char *const SUFFIXES[] = {".cpp", ".cc", ".cxx", ".asc", NULL};
    const char *suffix = strrchr(path, '.');
    return suffix && g_strv_contains(SUFFIXES, suffix);
}

/* The files are sorted, so those of one folder follow each other. */
static GPtrArray *folders_with_source(const GPtrArray *files, const char *part)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        const char *end = g_strrstr(path, part);
        if (!end || !is_source(path))
            continue;
        g_autofree char *folder = g_strndup(path, end - path);
        if (folders->len == 0 || !g_str_equal(folders->pdata[folders->len - 1], folder))
            g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
    return folders;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

struct survey *survey_take(const char *root)
{
    struct survey *survey = g_new(struct survey, 1);
    survey->root = root;
    survey->files = g_ptr_array_new_with_free_func(g_free);
    list_files(root, survey->files);
    g_ptr_array_sort(survey->files, compare_paths);
    survey->hosts = folders_with_source(survey->files, "/op_host/");
    survey->kernels = folders_with_source(survey->files, "/op_kernel/");
    survey->projects = g_ptr_array_new();
    for (unsigned i = 0; i < survey->hosts->len; i++) {
        char *folder = survey->hosts->pdata[i];
        if (g_ptr_array_find_with_equal_func(survey->kernels, folder, g_str_equal, NULL))
            g_ptr_array_add(survey->projects, folder);
    }
    return survey;
}

void survey_free(struct survey *survey)
{
    g_ptr_array_unref(survey->projects);
    g_ptr_array_unref(survey->kernels);
    g_ptr_array_unref(survey->hosts);
    g_ptr_array_unref(survey->files);
    g_free(survey);
}

const char *survey_relative(const struct survey *survey, const char *path)
{
    const char *relative = path + strlen(survey->root);
    return *relative ? relative + 1 : ".";
}

static int fail_with_several(const struct survey *survey, struct message *error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(survey->projects->len, LISTED_PROJECTS); i++)
        g_string_append_printf(list, "%s%.160s", i ? ", " : "",
                               survey_relative(survey, survey->projects->pdata[i]));
    if (survey->projects->len > LISTED_PROJECTS)
        g_string_append(list, ", ...");
    return FAIL(error, "The upload holds %u projects (%s). Submit only the folder to be graded.",
                "上传的内容包含 %u 个工程（%s）。请只提交要评测的那个文件夹。",
                survey->projects->len, list->str);
}

static int fail_with_half(const char *folder, const char *present, const char *missing,
                          struct message *error)
{
    return FAIL(error,
                "The folder \"%1$.400s\" has %2$s, but no %3$s with a .cpp file beside it. Submit "
                "the whole project, as msopgen or the problem's starter lays it out.",
                "文件夹“%1$.400s”中有 %2$s，但旁边缺少含 .cpp 文件的 %3$s。请按 msopgen 或"
                "题目起始工程的结构提交完整的工程。",
                folder, present, missing);
}

static bool has_kernel_function(const struct survey *survey)
{
    for (unsigned i = 0; i < survey->files->len; i++) {
        const char *path = survey->files->pdata[i];
        g_autofree char *text = NULL;
        if (!is_source(path) || !g_file_get_contents(path, &text, NULL, NULL))
            continue;
        g_autofree char *code = code_without_comments(text);
        if (strstr(code, "__global__"))
            return true;
    }
    return false;
}

static int fail_with_none(const struct survey *survey, struct message *error)
{
    if (survey->kernels->len > 0)
        return fail_with_half(survey_relative(survey, survey->kernels->pdata[0]), "op_kernel",
                              "op_host", error);
    if (survey->hosts->len > 0)
        return fail_with_half(survey_relative(survey, survey->hosts->pdata[0]), "op_host",
                              "op_kernel", error);
    if (has_kernel_function(survey))
        return FAIL(error,
                    "This looks like a direct-call project: it has a kernel, but no op_host and "
                    "op_kernel folders. Run its own test instead. To be graded, begin with "
                    "a problem's starter.",
                    "这看起来是核函数直调工程：有核函数，但没有 op_host 和 op_kernel 文件夹。"
                    "请改为运行它自带的测试。如需评测，请从题目的起始工程开始。");
    return FAIL(error,
                "The upload holds no operator project. Submit the folder that has op_host and "
                "op_kernel in it. Copies in build_out and in hidden folders do not count.",
                "上传的内容中没有算子工程。请提交包含 op_host 和 op_kernel 的文件夹。"
                "build_out 和隐藏文件夹中的副本不算在内。");
}

const char *survey_pick_project(const struct survey *survey, struct message *error)
{
    if (survey->projects->len == 1)
        return survey->projects->pdata[0];
    if (survey->projects->len > 1)
        fail_with_several(survey, error);
    else
        fail_with_none(survey, error);
    return NULL;
}
