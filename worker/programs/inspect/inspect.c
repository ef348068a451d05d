#include "worker/programs/inspect/inspect.h"

#include <fts.h>
#include <string.h>
#include <sys/stat.h>

#include "worker/programs/inspect/calls.h"
#include "worker/programs/inspect/compile_options.h"
#include "worker/programs/inspect/configs.h"
#include "worker/programs/inspect/marks.h"

enum {
    CMAKE_LIMIT_BYTES = 1 << 20,
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FTS, fts_close)

/* Returns NULL for a file that is missing or larger than that. */
static GBytes *read_text(const char *path, size_t limit)
{
    struct stat status;
    char *text;
    gsize length;
    if (stat(path, &status) < 0 || (size_t)status.st_size > limit ||
        !g_file_get_contents(path, &text, &length, NULL))
        return NULL;
    return g_bytes_new_take(text, length);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp((*(struct source *const *)left)->path, (*(struct source *const *)right)->path);
}

static GPtrArray *read_sources(const char *folder)
{
    GPtrArray *sources = sources_new();
    size_t room = (size_t)SOURCES_LIMIT_MIB << 20;
    g_autoptr(FTS) walk =
        fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry = walk ? fts_read(walk) : NULL; entry; entry = fts_read(walk)) {
        const char *path = entry->fts_info == FTS_F ? entry->fts_path + strlen(folder) + 1 : "";
        if (!source_is_wanted(path))
            continue;
        GBytes *text = sources->len < SOURCES_LIMIT_FILES ? read_text(entry->fts_path, room) : NULL;
        if (!text) {
            g_ptr_array_set_size(sources, 0);
            break;
        }
        room -= g_bytes_get_size(text);
        sources_add(sources, path, text);
    }
    g_ptr_array_sort(sources, compare_paths);
    return sources;
}

static void carry_options(const char *folder, struct inspection *inspection)
{
    g_autofree char *path = g_build_filename(folder, "op_kernel/CMakeLists.txt", NULL);
    g_autoptr(GBytes) cmake = read_text(path, CMAKE_LIMIT_BYTES);
    const char *text = cmake ? g_bytes_get_data(cmake, NULL) : NULL;
    GString *dropped = g_string_new(NULL);
    inspection->options = compile_options_carry(text ?: "", SOURCES_SCAFFOLD, dropped);
    inspection->dropped_options =
        g_string_free(g_string_truncate(dropped, MESSAGE_CAPACITY), false);
}

struct inspection *inspect_project(const char *folder, bool wants_marks)
{
    g_autoptr(GPtrArray) sources = read_sources(folder);
    struct inspection *inspection = inspection_new();
    for (guint i = 0; i < sources->len; i++) {
        LIST_ADD(inspection->sources, source_inspection_new());
        if (source_is_host(sources->pdata[i]))
            inspection->sources.items[i]->configs = configs_find(sources->pdata[i]);
    }
    calls_list(sources, inspection);
    if (wants_marks)
        marks_pick(sources, inspection);
    carry_options(folder, inspection);
    return inspection;
}
