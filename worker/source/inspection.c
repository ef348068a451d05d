#include "worker/source/inspection.h"

GString *inspection_retarget(const struct source *source, const struct source_configs *configs,
                             const struct soc *soc)
{
    gssize length = (gssize)g_bytes_get_size(source->text);
    if (!configs || text_list_has(configs->chips, soc->family->name) || configs->start < 0 ||
        configs->start > configs->end || configs->end > length)
        return NULL;
    GString *text = g_string_new_len(source_text(source), length);
    g_string_erase(text, configs->start, configs->end - configs->start);
    return g_string_insert(text, configs->start, soc->family->name);
}
