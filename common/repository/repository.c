#include "common/repository/repository.h"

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

static const char SOURCE_FILE[] = "\\.(cpp|cc|h|hpp|inc)$|^CMakeLists\\.txt$";
/* The ways in which one operator names another's folder. */
static const char REFERENCE[] =
    "#\\s*include\\s*\"\\K[^\"]*/|\\bDEPENDENCIES\\s\\K[^)]*|CURRENT_SOURCE_DIR}/\\.\\./\\K[\\w/]*";

static bool all_are(const char *root, const char *const *paths, bool present)
{
    for (; paths && *paths; paths++) {
        g_autofree char *path = g_build_filename(root, *paths, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) != present)
            return false;
    }
    return true;
}

const struct repository_kind *repository_identify(const char *root)
{
    for (const struct repository_kind *kind = REPOSITORY_KINDS; kind->name; kind++)
        if (all_are(root, kind->has, true) && all_are(root, kind->lacks, false))
            return kind;
    return NULL;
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
static GPtrArray *find_folders(const struct repository_kind *kind, const char *root,
                               const char *pattern)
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
        if (!contains(folders, folder) &&
            !g_regex_match_simple(kind->shared, folder, G_REGEX_RAW, 0))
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

/* A test needs its group's namesake among the sources, and any group that holds its operator. */
static void need_sources(struct repository_operator *found, const char *root)
{
    g_auto(GStrv) names = g_strsplit(found->folder, "/", -1);
    need(found, names[1]);
    g_autoptr(GString) pattern = g_string_new(found->kind->sources);
    g_string_replace(pattern, "NAME", last_name(found->folder), 1);
    g_autoptr(GPtrArray) folders = find_folders(found->kind, root, pattern->str);
    for (guint i = 0; i < folders->len; i++) {
        g_auto(GStrv) source_names = g_strsplit(folders->pdata[i], "/", -1);
        need(found, source_names[1]);
    }
}

struct repository_operator *repository_find_operator(const char *root, const char *name,
                                                     struct message *error)
{
    const struct repository_kind *kind = repository_identify(root);
    if (!kind) {
        MESSAGE_SET(error,
                    "--op needs the top folder of a checkout such as " REPOSITORY_NAMES(
                        " or ") ", which holds its build.sh.",
                    "--op 需要 " REPOSITORY_NAMES(
                        "、") " 等仓库的顶层文件夹，即其 build.sh 所在的文件夹。");
        return NULL;
    }
    g_autoptr(GPtrArray) testable = find_folders(kind, root, kind->testable);
    const char *folder = find_named(testable, name);
    if (!folder) {
        explain_absence(testable, name, error);
        return NULL;
    }
    struct repository_operator *found = g_new(struct repository_operator, 1);
    *found =
        (struct repository_operator){kind, g_strdup(folder), g_ptr_array_new_with_free_func(g_free),
                                     find_folders(kind, root, kind->operators)};
    need(found, folder);
    if (kind->sources)
        need_sources(found, root);
    follow_references(found, root);
    for (const char *const *path = kind->unneeded; path && *path; path++)
        g_ptr_array_add(found->unneeded, g_strdup(*path));
    return found;
}

void repository_operator_free(struct repository_operator *found)
{
    g_free(found->folder);
    g_ptr_array_unref(found->needed);
    g_ptr_array_unref(found->unneeded);
    g_free(found);
}
