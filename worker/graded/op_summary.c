#include "worker/graded/op_summary.h"

#include <csv.h>
#include <math.h>

enum {
    CELL_LIMIT = 1 << 18,
};

struct reader {
    GPtrArray *names;
    cJSON *tasks;
    cJSON *task; /* NULL while the header is being read. */
    size_t column, cells;
};

static cJSON *cell_value(const char *text)
{
    char *end;
    double number = g_ascii_strtod(text, &end);
    bool is_number = end > text && *end == '\0' && isfinite(number) && number >= 0;
    return is_number ? cJSON_CreateNumber(number) : json_text(text);
}

static void take_cell(void *bytes, size_t length, void *context)
{
    struct reader *reader = context;
    if (++reader->cells > CELL_LIMIT)
        return;
    g_autofree char *text = g_strstrip(g_strndup(length ? bytes : "", length));
    if (!reader->task)
        g_ptr_array_add(reader->names, g_steal_pointer(&text));
    else if (reader->column < reader->names->len)
        cJSON_AddItemToObject(reader->task, reader->names->pdata[reader->column++],
                              cell_value(text));
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct reader *reader = context;
    if (reader->column > 0)
        cJSON_AddItemToArray(reader->tasks, g_steal_pointer(&reader->task));
    if (!reader->task)
        reader->task = cJSON_CreateObject();
    reader->column = 0;
}

cJSON *op_summary_parse(GBytes *text)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    struct reader reader = {.names = names, .tasks = cJSON_CreateArray()};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_parse(&parser, g_bytes_get_data(text, NULL), g_bytes_get_size(text), take_cell, end_row,
              &reader);
    csv_fini(&parser, take_cell, end_row, &reader);
    csv_free(&parser);
    cJSON_Delete(reader.task);
    return reader.tasks;
}
