#include "server/accounts/roster_file.h"

#include <csv.h>
#include <string.h>

#include "server/accounts/roster_headings.h"

enum {
    /* Titles and notes may stand above the headings. */
    MOST_ROWS_ABOVE = 30,
    /* Empty ones included. */
    MOST_ROWS = 100000,
    /* Cells further right are not read. */
    MOST_COLUMNS = 256,
};

struct table {
    cJSON *rows; /* Arrays of texts. */
    cJSON *cells;
    int cell_count;
    int row_count;
};

struct layout {
    char delimiter;
    int heading_row; /* Counts from 1. */
    struct roster_columns columns;
};

static char *decode(const GString *bytes, const char *encoding, struct message *error)
{
    size_t length = 0;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, NULL, &length, NULL);
    if (g_str_has_prefix(bytes->str, "PK\3\4") || g_str_has_prefix(bytes->str, "\xD0\xCF\x11\xE0"))
        MESSAGE_SET(error, "This is an Excel workbook. Save it as \"CSV UTF-8\", and import that.",
                    "这是 Excel 工作簿。请另存为“CSV UTF-8”后再导入。");
    else if (!text || !g_utf8_validate_len(text, length, NULL))
        MESSAGE_SET(error, "The file is not text in %s. Save it as \"CSV UTF-8\".",
                    "文件不是 %s 编码的文本。请另存为“CSV UTF-8”。", encoding);
    else
        return g_steal_pointer(&text);
    return NULL;
}

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static void on_cell(void *text, size_t length, void *context)
{
    struct table *table = context;
    g_autofree char *cell = g_strndup(text ?: "", length);
    if (table->cell_count++ < MOST_COLUMNS)
        cJSON_AddItemToArray(table->cells, cJSON_CreateString(cell));
}

static void on_row_end(int terminator G_GNUC_UNUSED, void *context)
{
    struct table *table = context;
    cJSON_AddItemToArray(table->rows, table->cells);
    table->cells = cJSON_CreateArray();
    table->cell_count = 0;
    table->row_count++;
}

/* Stops once it has `most_rows`. Lines end in "\n". Empty rows are kept, for the rows' numbers. */
static cJSON *split(const char *text, char delimiter, int most_rows)
{
    struct table table = {.rows = cJSON_CreateArray(), .cells = cJSON_CreateArray()};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    for (; *text && table.row_count < most_rows; text++)
        csv_parse(&parser, text, 1, on_cell, on_row_end, &table);
    csv_fini(&parser, on_cell, on_row_end, &table);
    csv_free(&parser);
    cJSON_Delete(table.cells);
    return table.rows;
}

/* The headings are the first row that names the most columns, with any of the delimiters. */
static struct layout find_layout(const char *text)
{
    struct layout best = {0};
    for (const char *candidate = ",;\t"; *candidate; candidate++) {
        g_autoptr(cJSON) rows = split(text, *candidate, MOST_ROWS_ABOVE + 1);
        int number = 0;
        const cJSON *cells;
        cJSON_ArrayForEach (cells, rows) {
            struct layout layout = {*candidate, ++number, roster_headings_read(cells)};
            if (layout.columns.weight > best.columns.weight)
                best = layout;
        }
    }
    return best;
}

/* Drops what keeps digits as text in a spreadsheet, ="007" or '007, and spaces of any width. */
static char *clean_cell(const char *cell)
{
    g_autofree char *spaced = g_strstrip(replace("[\\p{Zs}\\t\\x{200B}\\x{FEFF}]+", cell, " "));
    return replace("^(?|=\"(\\w*)\"|'(\\d\\w*))$", spaced, "\\1");
}

static void join_name(cJSON *row)
{
    g_autoptr(cJSON) given = cJSON_DetachItemFromObjectCaseSensitive(row, "given_name");
    g_autoptr(cJSON) family = cJSON_DetachItemFromObjectCaseSensitive(row, "family_name");
    const char *whole = json_string(row, "display_name", NULL);
    /* Beside a first name alone, "Name" is the family name. */
    if ((whole && (family || !given)) || (!given && !family))
        return;
    const char *first = given ? given->valuestring : "";
    const char *last = family ? family->valuestring : whole ?: "";
    g_autofree char *name = g_regex_match_simple("^\\p{Han}+$", last, 0, 0)
                                ? g_strconcat(last, first, NULL)
                                : g_strconcat(first, " ", last, NULL);
    json_set_text(row, "display_name", g_strstrip(name));
}

/* Returns NULL for a row that is empty, or that repeats the headings. */
static cJSON *read_row(const cJSON *cells, const cJSON *headings, const struct layout *layout)
{
    g_autoptr(cJSON) row = cJSON_CreateObject();
    for (size_t i = 0; i < ROSTER_FIELD_COUNT; i++) {
        const char *cell = cJSON_GetStringValue(cJSON_GetArrayItem(cells, layout->columns.of[i]));
        g_autofree char *text = cell && *cell ? clean_cell(cell) : NULL;
        if (text && *text)
            json_set_text(row, roster_headings_key(i), text);
    }
    join_name(row);
    return row->child && !cJSON_Compare(cells, headings, true) ? g_steal_pointer(&row) : NULL;
}

/* Returns how many cells there are up to the last that is not empty. */
static int count_filled(const cJSON *cells)
{
    int count = 0, index = 0;
    const cJSON *cell;
    cJSON_ArrayForEach (cell, cells) {
        index++;
        count = *cell->valuestring ? index : count;
    }
    return count;
}

/*
 * A comma in a cell without quotes shifts the cells after it, and even an empty one at the end
 * shows that. But some programs end every row with a comma.
 */
static void mark_long_rows(cJSON *rows, int heading_count)
{
    int shortest = MOST_COLUMNS;
    cJSON *row;
    cJSON_ArrayForEach (row, rows)
        shortest = MIN(shortest, (int)json_integer(row, "cells", 0));
    cJSON_ArrayForEach (row, rows)
        if (json_integer(row, "filled", 0) > heading_count ||
            json_integer(row, "cells", 0) > MAX(heading_count, shortest))
            cJSON_AddTrueToObject(row, "is_too_long");
}

static void note_filled(const cJSON *cells, bool is_filled[MOST_COLUMNS])
{
    int index = 0;
    const cJSON *cell;
    cJSON_ArrayForEach (cell, cells)
        is_filled[index++] |= *cell->valuestring != '\0';
}

static cJSON *list_ignored(const cJSON *headings, const struct roster_columns *columns,
                           const bool is_filled[MOST_COLUMNS])
{
    cJSON *ignored = cJSON_CreateArray();
    int index = 0;
    for (const cJSON *cell = headings->child; cell; cell = cell->next, index++) {
        g_autofree char *heading = clean_cell(cell->valuestring);
        if (roster_headings_use(columns, index) || (!*heading && !is_filled[index]))
            continue;
        char letters[] = {(char)('A' - 1 + index / 26), (char)('A' + index % 26), '\0'};
        cJSON *column = cJSON_CreateObject();
        json_set_text(column, "column", letters + (index < 26));
        json_set_text(column, "heading", *heading ? heading : NULL);
        cJSON_AddItemToArray(ignored, column);
    }
    return ignored;
}

static int read_rows(const char *text, cJSON *roster, struct message *error)
{
    struct layout layout = find_layout(text);
    if (layout.columns.weight == 0)
        return FAIL(
            error,
            "No row has headings. Name the columns, such as \"Student number\" and \"Name\".",
            "没有找到表头。请在第一行写明列名，如“学号”和“姓名”。");
    g_autoptr(cJSON) table = split(text, layout.delimiter, MOST_ROWS + 1);
    if (cJSON_GetArraySize(table) > MOST_ROWS)
        return FAIL(error, "The file has over %d rows. Delete the empty ones.",
                    "文件超过 %d 行。请删除空行。", MOST_ROWS);
    const cJSON *headings = cJSON_GetArrayItem(table, layout.heading_row - 1);
    int number = layout.heading_row;
    int count = 0;
    bool is_filled[MOST_COLUMNS] = {0};
    cJSON *rows = cJSON_AddArrayToObject(roster, "rows");
    for (const cJSON *cells = headings->next; cells; cells = cells->next) {
        cJSON *row = read_row(cells, headings, &layout);
        number++;
        if (!row)
            continue;
        cJSON_AddNumberToObject(row, "row", number);
        cJSON_AddNumberToObject(row, "cells", cJSON_GetArraySize(cells));
        cJSON_AddNumberToObject(row, "filled", count_filled(cells));
        note_filled(cells, is_filled);
        cJSON_AddItemToArray(rows, row);
        if (++count > ROSTER_MOST_LEARNERS)
            return FAIL(error, "A roster has at most %d learners. Split the file.",
                        "一份名单最多 %d 名学员。请拆分文件。", ROSTER_MOST_LEARNERS);
    }
    if (count == 0)
        return FAIL(error, "The file has headings but no learners.", "文件只有表头，没有学员。");
    mark_long_rows(rows, cJSON_GetArraySize(headings));
    json_set(roster, "ignored_columns", list_ignored(headings, &layout.columns, is_filled));
    return 0;
}

cJSON *roster_file_read(const GString *bytes, const char *encoding, struct message *error)
{
    g_autofree char *decoded = decode(bytes, encoding, error);
    if (!decoded)
        return NULL;
    g_autofree char *text = replace(
        "\\r\\n?", decoded + (g_str_has_prefix(decoded, "\uFEFF") ? strlen("\uFEFF") : 0), "\n");
    g_autoptr(cJSON) roster = cJSON_CreateObject();
    json_set_text(roster, "encoding", encoding);
    if (read_rows(text, roster, error) < 0)
        return NULL;
    return g_steal_pointer(&roster);
}
