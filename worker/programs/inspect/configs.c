#include "worker/programs/inspect/configs.h"

#include "worker/source/code.h"

struct source_configs *configs_find(const struct source *source)
{
    g_autofree char *code = code_without_comments(source_text(source));
    g_autoptr(GMatchInfo) match = code_search("\\bAddConfig\\s*\\(\\s*\"([^\"\\n]*)\"", code);
    int start, end;
    if (!g_match_info_matches(match) || !g_match_info_fetch_pos(match, 1, &start, &end))
        return NULL;
    struct source_configs *configs =
        source_configs_copy(&(struct source_configs){.start = start, .end = end});
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        /* Only a known family is ever asked about, which keeps the list short. */
        for (size_t i = 0; i < SOC_COUNT; i++)
            if (g_str_equal(name, SOCS[i].family->name) && !text_list_has(configs->chips, name))
                text_list_add(&configs->chips, name);
    }
    return configs;
}
