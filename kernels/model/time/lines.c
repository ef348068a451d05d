#include "kernels/model/time/lines.h"

void lines_init(struct lines *lines)
{
    *lines = (struct lines){.all = g_ptr_array_new_with_free_func(g_free)};
}

void lines_clear(struct lines *lines)
{
    g_clear_pointer(&lines->all, g_ptr_array_unref);
}

struct line_cost *lines_add(struct lines *lines, const struct instruction *instruction)
{
    struct line_cost **chain = lines_chain(lines, instruction);
    struct line_cost *line = g_new(struct line_cost, 1);
    *line = (struct line_cost){instruction->site, instruction->operation, instruction->pipe,
                               .next_in_chain = *chain};
    g_ptr_array_add(lines->all, line);
    *chain = line;
    return line;
}
