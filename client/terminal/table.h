/* Columns that line up on a terminal, where a Chinese character is two cells wide. */
#ifndef CLIENT_TERMINAL_TABLE_H
#define CLIENT_TERMINAL_TABLE_H

#include "client/terminal/terminal.h"

typedef struct table Table;

struct table *table_new(unsigned column_count);
/* Starts a table with a row of headings, one for each column. */
struct table *table_new_with_headings(const struct phrase *headings, unsigned column_count);
void table_free(struct table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Adds the next cell, row by row. */
void table_add(struct table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void table_print(const struct table *table, FILE *stream, const char *indent);

#endif
