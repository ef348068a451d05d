#include "worker/source/sources.h"

#include <string.h>

#include "common/upload/rules.h"

enum {
    QUOTED_LINE_LIMIT = 400,
};

static const char *const SOURCE_SUFFIXES[] = {".cpp", ".cc", ".cxx", ".c", ".asc", NULL};
static const char *const HEADER_SUFFIXES[] = {".h",   ".hpp", ".hh",  ".hxx", ".inc",
                                              ".inl", ".ipp", ".tpp", ".def", NULL};

static void source_free(void *pointer)
{
    struct source *source = pointer;
    g_free(source->path);
    g_bytes_unref(source->text);
    g_free(source);
}

GPtrArray *sources_new(void)
{
    return g_ptr_array_new_with_free_func(source_free);
}

struct source *sources_add(GPtrArray *sources, const char *path, GBytes *text)
{
    struct source *source = g_new(struct source, 1);
    *source = (struct source){g_strdup(path), text, NULL};
    g_ptr_array_add(sources, source);
    return source;
}

bool source_is_wanted(const char *path)
{
    const char *suffix = strrchr(path, '.');
    if (!suffix || path[0] == '.' || strstr(path, "/."))
        return false;
    bool is_header = g_strv_contains(HEADER_SUFFIXES, suffix);
    if (g_str_has_prefix(path, "op_host/") || g_str_has_prefix(path, "op_kernel/"))
        return is_header || g_strv_contains(SOURCE_SUFFIXES, suffix);
    /* Both sides may share headers in a third folder. The scaffold's own folders stay its own. */
    return is_header && !g_regex_match_simple("^(build|build_out|cmake|scripts|framework)/", path,
                                              G_REGEX_RAW, 0);
}

bool source_is_written_by_hand(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix &&
           (g_strv_contains(HEADER_SUFFIXES, suffix) || g_strv_contains(SOURCE_SUFFIXES, suffix)) &&
           !upload_skips_path(WALK_SOURCES, path);
}

bool source_is_host(const struct source *source)
{
    return g_str_has_prefix(source->path, "op_host/");
}

const char *source_text(const struct source *source)
{
    const char *text = g_bytes_get_data(source->text, NULL);
    return text ? text : "";
}

/* Counts the trailing components that two paths share. */
static int shared_components(const char *first, const char *second)
{
    g_auto(GStrv) left = g_strsplit(first, "/", -1);
    g_auto(GStrv) right = g_strsplit(second, "/", -1);
    int count = 0;
    for (guint i = g_strv_length(left), j = g_strv_length(right); i && j; i--, j--, count++) {
        if (strcmp(left[i - 1], right[j - 1]) != 0)
            break;
    }
    return count;
}

static bool is_at(const struct source *source, const char *top, const char *path)
{
    return g_str_has_prefix(path, top) && g_str_equal(path + strlen(top), source->path);
}

/* A path from elsewhere than the top is known by its ending, unless two sources have as much of it.
 */
const struct source *sources_find(const GPtrArray *sources, const char *path)
{
    g_autofree char *canonical = g_canonicalize_filename(path, "/");
    /* A precompiled header remembers where the toolkit was built, which may be anywhere. */
    if (g_str_has_prefix(canonical, "/usr/") || strstr(canonical, "/ascend-toolkit/"))
        return NULL;
    const struct source *best = NULL;
    int best_count = 0;
    for (guint i = 0; i < sources->len; i++) {
        const struct source *source = sources->pdata[i];
        if (!g_str_has_suffix(source->path, strrchr(canonical, '/') + 1))
            continue;
        const struct source *meant = source->original ?: source;
        if (is_at(source, SOURCES_TOP "/", canonical) ||
            is_at(source, SOURCES_SCAFFOLD "/", canonical))
            return meant;
        int count = shared_components(canonical, source->path);
        if (count > best_count || (count == best_count && meant != best))
            best = count > best_count ? meant : NULL;
        best_count = MAX(count, best_count);
    }
    return best;
}

char *source_line(const struct source *source, gint64 line)
{
    const char *start = source_text(source);
    for (gint64 passed = 1; start && passed < line; passed++) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (!start || line < 1)
        return NULL;
    return g_strndup(start, MIN(strcspn(start, "\r\n"), QUOTED_LINE_LIMIT));
}

void source_locate(const struct source *source, gint64 line, struct source_line *at)
{
    g_autofree char *text = source_line(source, line);
    text_set(&at->file, source->path);
    text_set(&at->source, text);
    at->line = text ? line : 0;
}
