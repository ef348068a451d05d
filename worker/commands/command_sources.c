#include "worker/commands/command_sources.h"

#include <string.h>

#include "common/repository/kinds.h"
#include "worker/source/sources.h"

static bool part_holds(const struct part *part, const char *path)
{
    const struct repository_kind *kind = repository_kind_find(part->repository);
    if (kind && kind->templates && strstr(path, kind->templates))
        return false;
    const char *place = part->checkout ?: part->path;
    if (!g_str_has_prefix(path, place))
        return g_str_equal(place, ".");
    return path[strlen(place)] == '/' || path[strlen(place)] == '\0';
}

/* Projects side by side have files of one name, so findings are placed among a command's own. */
GPtrArray *command_sources_read(struct job *job, struct part_list parts, const struct part *part,
                                struct message *error)
{
    g_auto(GStrv) paths = scratch_list(job->scratch, "project", error);
    if (!paths)
        return NULL;
    bool has_package = part && part->package > 0 && (size_t)part->package <= parts.count;
    const struct part *package = has_package ? parts.items[part->package - 1] : part;
    GPtrArray *sources = sources_new();
    size_t room = (size_t)SOURCES_LIMIT_MIB << 20;
    for (char **path = paths; *path && sources->len < SOURCES_LIMIT_FILES; path++) {
        if (!source_is_written_by_hand(*path) ||
            (part && !part_holds(part, *path) && !part_holds(package, *path)))
            continue;
        g_autofree char *relative = g_build_filename("project", *path, NULL);
        struct message too_large;
        GBytes *text = scratch_read(job->scratch, relative, room, &too_large);
        room -= text ? g_bytes_get_size(text) : 0;
        if (text)
            sources_add(sources, *path, text);
    }
    return sources;
}

static gboolean have_one_path(const void *first, const void *second)
{
    return g_str_equal(((const struct source *)first)->path, ((const struct source *)second)->path);
}

/* Returns NULL unless one source with that text is more like the copy, by its path, than the rest.
 */
static const struct source *find_original(const GPtrArray *sources, const struct source *copy)
{
    g_autoptr(GPtrArray) twins = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++)
        if (g_bytes_equal(((struct source *)sources->pdata[i])->text, copy->text))
            g_ptr_array_add(twins, sources->pdata[i]);
    return sources_find(twins, copy->path);
}

/* A command may leave a folder that cannot be read, which is no fault of ours. */
void command_sources_add_written(struct job *job, struct part_list parts, const struct part *part,
                                 GPtrArray *sources)
{
    struct message unreadable;
    g_autoptr(GPtrArray) present = command_sources_read(job, parts, part, &unreadable);
    for (guint i = 0; present && i < present->len; i++) {
        const struct source *now = present->pdata[i];
        guint index;
        if (g_ptr_array_find_with_equal_func(sources, now, have_one_path, &index)) {
            struct source *before = sources->pdata[index];
            g_bytes_unref(before->text);
            before->text = g_bytes_ref(now->text);
        } else {
            const struct source *original = find_original(sources, now);
            sources_add(sources, now->path, g_bytes_ref(now->text))->original = original;
        }
    }
}
