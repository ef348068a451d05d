#include "worker/source/definition.h"

#include <string.h>

#include "worker/source/code.h"

GString *definition_retarget(const struct source *source, const struct soc *soc)
{
    g_autofree char *code = code_without_comments(source_text(source));
    g_autoptr(GMatchInfo) match = code_search("\\bAddConfig\\s*\\(\\s*\"([^\"\\n]*)\"", code);
    int start, end;
    if (!g_match_info_matches(match) || !g_match_info_fetch_pos(match, 1, &start, &end))
        return NULL;
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (strcmp(name, soc->family->name) == 0)
            return NULL;
    }
    GString *text = g_string_new_len(source_text(source), (gssize)g_bytes_get_size(source->text));
    return g_string_insert(g_string_erase(text, start, end - start), start, soc->family->name);
}
