#include "worker/programs/inspect/marks.h"

#include "worker/source/fingerprint.h"
#include "worker/source/runs.h"

enum {
    /* A copied passage of this many runs always gives a mark. */
    WINDOW_RUNS = 4,
    /* This leaves a whole fingerprint once the worker has taken out the starter's marks. */
    MARK_LIMIT = 20000,
};

static void add_marks(struct source_mark_list *marks, const char *text, GHashTable *known)
{
    g_autoptr(GArray) runs = runs_hash(text);
    for (guint first = 0; first + WINDOW_RUNS <= runs->len && g_hash_table_size(known) < MARK_LIMIT;
         first++) {
        const struct source_mark *window = &g_array_index(runs, struct source_mark, first);
        const struct source_mark *least = window;
        for (const struct source_mark *run = window; run < window + WINDOW_RUNS; run++)
            least = run->hash < least->hash ? run : least;
        if (run_set_add(known, least->hash))
            LIST_ADD(*marks, source_mark_copy(least));
    }
}

void marks_pick(const GPtrArray *sources, struct inspection *inspection)
{
    g_autoptr(GHashTable) known = run_set_new();
    g_autoptr(GArray) indices = fingerprint_choose_sources(sources);
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        add_marks(&inspection->sources.items[index]->marks, source_text(sources->pdata[index]),
                  known);
    }
}
