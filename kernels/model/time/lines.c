#include "kernels/model/time/lines.h"

void lines_init(struct lines *lines)
{
    *lines = (struct lines){.all = g_ptr_array_new_with_free_func(g_free)};
}

void lines_clear(struct lines *lines)
{
    g_clear_pointer(&lines->all, g_ptr_array_unref);
}

G_GNUC_NO_INLINE static struct line_cost *add_line(struct lines *lines, struct line_cost **chain,
                                                   struct npu_site site,
                                                   enum npu_operation operation, enum npu_pipe pipe)
{
    struct line_cost *line = g_new(struct line_cost, 1);
    *line = (struct line_cost){site, operation, pipe, .next_in_chain = *chain};
    g_ptr_array_add(lines->all, line);
    *chain = line;
    return line;
}

struct line_cost *lines_find(struct lines *lines, struct npu_site site,
                             enum npu_operation operation, enum npu_pipe pipe)
{
    struct line_cost **chain = &lines->chains[((unsigned)site.line * 7 + operation) % LINE_CHAINS];
    for (struct line_cost *line = *chain; G_LIKELY(line); line = line->next_in_chain)
        if (G_LIKELY(line->site.line == site.line && line->operation == operation &&
                     line->pipe == pipe && line->site.file == site.file))
            return line;
    return add_line(lines, chain, site, operation, pipe);
}
