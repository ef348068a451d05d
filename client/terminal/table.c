#include "client/terminal/table.h"

#include <string.h>

enum {
    COLUMN_GAP = 2,
};

struct table {
    unsigned column_count;
    unsigned *widths;
    GPtrArray *cells;
};

struct table *table_new(unsigned column_count)
{
    struct table *table = g_new(struct table, 1);
    table->column_count = column_count;
    table->widths = g_new0(unsigned, column_count);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    return table;
}

struct table *table_new_with_headings(const struct phrase *headings, unsigned column_count)
{
    struct table *table = table_new(column_count);
    for (unsigned column = 0; column < column_count; column++)
        table_add(table, "%s", phrase_localized(&headings[column]));
    return table;
}

void table_free(struct table *table)
{
    g_ptr_array_unref(table->cells);
    g_free(table->widths);
    g_free(table);
}

void table_add(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    char *cell = g_strdelimit(terminal_escape(text, strlen(text)), "\n\t", ' ');
    unsigned *width = &table->widths[table->cells->len % table->column_count];
    *width = MAX(*width, terminal_width(cell));
    g_ptr_array_add(table->cells, cell);
}

void table_print(const struct table *table, FILE *stream, const char *indent)
{
    for (unsigned first = 0; first < table->cells->len; first += table->column_count) {
        g_autoptr(GString) row = g_string_new(indent);
        for (unsigned column = 0; column < table->column_count; column++) {
            const char *cell = table->cells->pdata[first + column];
            unsigned padding = table->widths[column] - terminal_width(cell) + COLUMN_GAP;
            g_string_append_printf(row, "%s%*s", cell, (int)padding, "");
        }
        terminal_print(stream, "%s\n", g_strchomp(row->str));
    }
}
