#include "common/repository.h"

#include <fts.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(glob_t, globfree)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

enum {
    SUGGESTION_LIMIT = 8,
    SOURCE_LIMIT_BYTES = 4 << 20,
};

static const char SHARED_FOLDER[] = "^(blas/common|test/(frame|utils|common)|common|tests)(/|$)";
static const char SOURCE_FILE[] = "\\.(cpp|cc|h|hpp|inc)$|^CMakeLists\\.txt$";
/* The ways in which one operator names another's folder. */
static const char REFERENCE[] =
    "#\\s*include\\s*\"\\K[^\"]*/|\\bDEPENDENCIES\\s\\K[^)]*|CURRENT_SOURCE_DIR}/\\.\\./\\K[\\w/]*";
static const char *const MANUALS[] = {"docs", "agent"};

/* Each pattern matches a file or folder directly inside the folders that it is for. */
static const struct {
    const char *operators; /* What may be left out of an upload. */
    const char *testable;  /* What --op names. */
} PATTERNS[] = {
    [REPOSITORY_BLAS] = {"{blas,test}/*/*", "test/{*,*/*}/CMakeLists.txt"},
    [REPOSITORY_OPERATORS] = {"*/{*,*/*}/op_*", "*/{*,*/*}/op_{host,kernel,api}"},
};

static bool has(const char *root, const char *name)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

enum repository_kind repository_identify(const char *root)
{
    if (!has(root, "build.sh"))
        return REPOSITORY_NONE;
    if (has(root, "include/cann_ops_blas.h"))
        return REPOSITORY_BLAS;
    return has(root, "common/inc") && has(root, "cmake") && !has(root, "op_host")
               ? REPOSITORY_OPERATORS
               : REPOSITORY_NONE;
}

bool repository_is_operator_name(const char *name)
{
    return g_regex_match_simple("^\\w{1,100}\\z", name, G_REGEX_RAW, 0);
}

static bool contains(GPtrArray *folders, const char *folder)
{
    return g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, NULL);
}

static const char *last_name(const char *folder)
{
    return strrchr(folder, '/') + 1;
}

/* Returns the folders that hold a match, but for those that all operators share. */
static GPtrArray *find_folders(const char *root, const char *pattern)
{
    g_autoptr(GString) full = g_string_new(NULL);
    for (const char *letter = root; *letter; letter++)
        g_string_append_printf(full, "%s%c", strchr("*?[]{}\\", *letter) ? "\\" : "", *letter);
    g_string_append_printf(full, "/%s", pattern);
    g_auto(glob_t) matches = {0};
    glob(full->str, GLOB_BRACE, NULL, &matches);

    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < matches.gl_pathc; i++) {
        g_autofree char *folder = g_path_get_dirname(matches.gl_pathv[i] + strlen(root) + 1);
        /* An op_host that holds an op_api is part of an operator, and none itself. */
        if (!contains(folders, folder) && !g_str_has_suffix(folder, "/op_host") &&
            !g_regex_match_simple(SHARED_FOLDER, folder, G_REGEX_RAW, 0))
            g_ptr_array_add(folders, g_steal_pointer(&folder));
    }
    return folders;
}

static const char *find_named(GPtrArray *folders, const char *name)
{
    for (guint i = 0; i < folders->len; i++)
        if (g_str_equal(last_name(folders->pdata[i]), name))
            return folders->pdata[i];
    return NULL;
}

static void explain_absence(GPtrArray *folders, const char *name, struct message *error)
{
    g_autoptr(GString) similar = g_string_new(NULL);
    for (guint i = 0, count = 0; i < folders->len && count < SUGGESTION_LIMIT; i++)
        if (strcasestr(folders->pdata[i], name) || strcasestr(name, last_name(folders->pdata[i])))
            g_string_append_printf(similar, "%s%s", count++ ? ", " : "",
                                   last_name(folders->pdata[i]));
    if (similar->len > 0)
        MESSAGE_SET(error, "The checkout has no operator named %s. It has: %s.",
                    "仓库中没有名为 %s 的算子。相近的有：%s。", name, similar->str);
    else
        MESSAGE_SET(error, "The checkout has no operator named %s. Give its folder's name.",
                    "仓库中没有名为 %s 的算子。请使用算子文件夹的名称。", name);
}

/* Marks each folder that has this path, or this last name. */
static void need(struct repository_operator *found, const char *name)
{
    for (guint i = found->unneeded->len; i-- > 0;) {
        const char *folder = found->unneeded->pdata[i];
        if (g_str_equal(folder, name) || g_str_equal(last_name(folder), name))
            g_ptr_array_add(found->needed, g_ptr_array_steal_index(found->unneeded, i));
    }
}

static void need_references(struct repository_operator *found, const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_autoptr(GRegex) pattern = g_regex_new(REFERENCE, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *reference = g_match_info_fetch(match, 0);
        g_auto(GStrv) names = g_strsplit_set(reference, "/ \t\r\n", -1);
        for (char **name = names; *name; name++)
            need(found, *name);
    }
}

static void follow_references(struct repository_operator *found, const char *root)
{
    for (guint i = 0; i < found->needed->len; i++) {
        g_autofree char *folder = g_build_filename(root, found->needed->pdata[i], NULL);
        g_autoptr(FTS) walk = fts_open((char *[]){folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
        for (FTSENT *entry = walk ? fts_read(walk) : NULL; entry; entry = fts_read(walk))
            if (entry->fts_info == FTS_F && entry->fts_statp->st_size < SOURCE_LIMIT_BYTES &&
                g_regex_match_simple(SOURCE_FILE, entry->fts_name, G_REGEX_RAW, 0))
                need_references(found, entry->fts_path);
    }
}

/* The test test/copy/scopy is for blas/copy, or for the folder that holds scopy_kernel.cpp. */
static void need_blas_sources(struct repository_operator *found, const char *root)
{
    g_auto(GStrv) names = g_strsplit(found->folder, "/", -1);
    need(found, names[1]);
    g_autofree char *pattern = g_strdup_printf("blas/*/{,*/}%s_*.cpp", last_name(found->folder));
    g_autoptr(GPtrArray) folders = find_folders(root, pattern);
    for (guint i = 0; i < folders->len; i++) {
        g_auto(GStrv) source_names = g_strsplit(folders->pdata[i], "/", -1);
        need(found, source_names[1]);
    }
}

struct repository_operator *repository_find_operator(const char *root, const char *name,
                                                     struct message *error)
{
    enum repository_kind kind = repository_identify(root);
    if (kind == REPOSITORY_NONE) {
        MESSAGE_SET(error,
                    "--op needs the top folder of a checkout such as ops-blas or ops-cv, which "
                    "holds its build.sh.",
                    "--op 需要 ops-blas、ops-cv 等仓库的顶层文件夹，即其 build.sh 所在的文件夹。");
        return NULL;
    }
    g_autoptr(GPtrArray) testable = find_folders(root, PATTERNS[kind].testable);
    const char *folder = find_named(testable, name);
    if (!folder) {
        explain_absence(testable, name, error);
        return NULL;
    }
    struct repository_operator *found = g_new(struct repository_operator, 1);
    *found =
        (struct repository_operator){kind, g_strdup(folder), g_ptr_array_new_with_free_func(g_free),
                                     find_folders(root, PATTERNS[kind].operators)};
    need(found, folder);
    if (kind == REPOSITORY_BLAS)
        need_blas_sources(found, root);
    follow_references(found, root);
    for (size_t i = 0; i < G_N_ELEMENTS(MANUALS); i++)
        g_ptr_array_add(found->unneeded, g_strdup(MANUALS[i]));
    return found;
}

void repository_operator_free(struct repository_operator *found)
{
    g_free(found->folder);
    g_ptr_array_unref(found->needed);
    g_ptr_array_unref(found->unneeded);
    g_free(found);
}
