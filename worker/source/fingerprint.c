#include "worker/source/fingerprint.h"

#include "worker/source/runs.h"

enum {
    TEXT_LIMIT_BYTES = 256 << 10,
    MARK_LIMIT = 2000,
};

GArray *fingerprint_choose_sources(const GPtrArray *sources)
{
    GArray *indices = g_array_new(false, false, sizeof(guint));
    size_t room = TEXT_LIMIT_BYTES;
    /* The kernel comes first, since the limits may leave no room for the rest. */
    for (const char *const *folder = (const char *const[]){"op_kernel/", "op_host/", NULL}; *folder;
         folder++) {
        for (guint i = 0; i < sources->len; i++) {
            const struct source *source = sources->pdata[i];
            if (!g_str_has_prefix(source->path, *folder) || g_bytes_get_size(source->text) > room)
                continue;
            room -= g_bytes_get_size(source->text);
            g_array_append_val(indices, i);
        }
    }
    return indices;
}

/* The starter is part of the problem, and no learner's text. */
static GHashTable *hash_starter(const cJSON *starter)
{
    GHashTable *known = run_set_new();
    const cJSON *file;
    cJSON_ArrayForEach (file, starter) {
        g_autoptr(GArray) runs = runs_hash(source_is_wanted(file->string) ? file->valuestring : "");
        for (guint i = 0; i < runs->len; i++)
            run_set_add(known, g_array_index(runs, struct source_mark, i).hash);
    }
    return known;
}

struct fingerprint *fingerprint_make(const GPtrArray *sources, const struct inspection *inspection,
                                     const cJSON *starter)
{
    g_autoptr(GHashTable) known = hash_starter(starter);
    g_autoptr(GArray) indices = fingerprint_choose_sources(sources);
    struct fingerprint *fingerprint = fingerprint_new();
    fingerprint->files = cJSON_CreateObject();
    fingerprint->marks = cJSON_CreateArray();
    int room = MARK_LIMIT;
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        double file = cJSON_GetArraySize(fingerprint->files);
        FOR_EACH (mark, inspection->sources.items[index]->marks) {
            if (room == 0 || !run_set_add(known, mark->hash))
                continue;
            const double row[] = {(double)mark->hash, file, (double)mark->first_line,
                                  (double)mark->last_line};
            cJSON_AddItemToArray(fingerprint->marks,
                                 cJSON_CreateDoubleArray(row, G_N_ELEMENTS(row)));
            room--;
        }
        const struct source *source = sources->pdata[index];
        g_autofree char *path = g_utf8_make_valid(source->path, -1);
        json_set_text(fingerprint->files, path, source_text(source));
    }
    return fingerprint;
}
