#include "client/terminal/progress_bar.h"

#include "client/terminal/terminal.h"

enum {
    BAR_CELLS = 24,
    /* Of up to two cells each. A line that wraps could not be redrawn. */
    REMARK_CHARACTERS = 20,
};

void progress_bar_draw(unsigned done, unsigned total, const char *remark)
{
    g_autofree char *filled = g_strnfill(BAR_CELLS * done / MAX(total, 1), '#');
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(remark, -1), "\n\t", ' ');
    bool is_redrawn = terminal_is_interactive(stderr);
    if (is_redrawn && g_utf8_strlen(line, -1) > REMARK_CHARACTERS)
        *g_utf8_offset_to_pointer(line, REMARK_CHARACTERS) = '\0';
    progress_bar_erase();
    terminal_print(stderr, "[%-*s] %u/%u %s%s", BAR_CELLS, filled, done, total, line,
                   is_redrawn ? "" : "\n");
}

void progress_bar_erase(void)
{
    if (terminal_is_interactive(stderr))
        terminal_erase_line(stderr);
}
