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
    struct LIST_OF(struct text_list) rows;
    struct text_list unfinished_row;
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
    if (table->unfinished_row.count < MOST_COLUMNS)
        LIST_ADD(table->unfinished_row, g_strndup(text ?: "", length));
}

static void on_row_end(int terminator G_GNUC_UNUSED, void *context)
{
    struct table *table = context;
    LIST_ADD(table->rows, table->unfinished_row);
    table->unfinished_row = (struct text_list){0};
}

static void table_clear(struct table *table)
{
    FOR_EACH (cells, table->rows)
        text_list_clear(&cells);
    g_free(table->rows.items);
    text_list_clear(&table->unfinished_row);
}

typedef struct table Table;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/* Stops once it has `most_rows`. Lines end in "\n". Empty rows are kept, for the rows' numbers. */
static struct table split(const char *text, char delimiter, size_t most_rows)
{
    struct table table = {0};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    for (; *text && table.rows.count < most_rows; text++)
        csv_parse(&parser, text, 1, on_cell, on_row_end, &table);
    csv_fini(&parser, on_cell, on_row_end, &table);
    csv_free(&parser);
    return table;
}

/* The headings are the first row that names the most columns, with any of the delimiters. */
static struct layout find_layout(const char *text)
{
    struct layout best = {0};
    for (const char *candidate = ",;\t"; *candidate; candidate++) {
        g_auto(Table) table = split(text, *candidate, MOST_ROWS_ABOVE + 1);
        int number = 0;
        FOR_EACH (cells, table.rows) {
            struct layout layout = {*candidate, ++number, roster_headings_read(cells)};
            if (layout.columns.weight > best.columns.weight)
                best = layout;
        }
    }
    return best;
}

/*
 * Drops what keeps digits as text in a spreadsheet, ="007" or '007, and spaces of any width.
 * Returns NULL if nothing is left, or if there is no such cell.
 */
static char *read_cell(struct text_list cells, int column)
{
    if (column < 0 || (size_t)column >= cells.count || !*cells.items[column])
        return NULL;
    g_autofree char *spaced =
        g_strstrip(replace("[\\p{Zs}\\t\\x{200B}\\x{FEFF}]+", cells.items[column], " "));
    g_autofree char *text = replace("^(?|=\"(\\w*)\"|'(\\d\\w*))$", spaced, "\\1");
    return *text ? g_steal_pointer(&text) : NULL;
}

static char *read_name(struct text_list cells, const struct roster_columns *columns)
{
    g_autofree char *given = read_cell(cells, columns->of[ROSTER_FIELD_GIVEN_NAME]);
    g_autofree char *family = read_cell(cells, columns->of[ROSTER_FIELD_FAMILY_NAME]);
    g_autofree char *whole = read_cell(cells, columns->of[ROSTER_FIELD_DISPLAY_NAME]);
    /* Beside a first name alone, "Name" is the family name. */
    if ((whole && (family || !given)) || (!given && !family))
        return g_steal_pointer(&whole);
    const char *first = given ?: "";
    const char *last = family ?: whole ?: "";
    return g_strstrip(g_regex_match_simple("^\\p{Han}+$", last, 0, 0)
                          ? g_strconcat(last, first, NULL)
                          : g_strconcat(first, " ", last, NULL));
}

static bool are_equal(struct text_list cells, struct text_list others)
{
    bool is_equal = cells.count == others.count;
    for (size_t i = 0; is_equal && i < cells.count; i++)
        is_equal = g_str_equal(cells.items[i], others.items[i]);
    return is_equal;
}

/* Returns NULL for a row that is empty, or that repeats the headings. */
static struct roster_row *read_row(struct text_list cells, struct text_list headings,
                                   const struct roster_columns *columns)
{
    cleanup_record(roster_row) row = roster_row_new();
    row->name = read_cell(cells, columns->of[ROSTER_FIELD_USER]);
    row->display_name = read_name(cells, columns);
    row->student_number = read_cell(cells, columns->of[ROSTER_FIELD_STUDENT_NUMBER]);
    row->group = read_cell(cells, columns->of[ROSTER_FIELD_GROUP]);
    row->cell_count = (int64_t)cells.count;
    for (size_t i = headings.count; i < cells.count; i++)
        row->is_too_long |= *cells.items[i] != '\0';
    bool is_empty = !row->name && !row->display_name && !row->student_number && !row->group;
    return is_empty || are_equal(cells, headings) ? NULL : g_steal_pointer(&row);
}

/*
 * A comma in a cell without quotes shifts the cells after it, and even an empty one at the end
 * shows that. But some programs end every row with a comma.
 */
static void mark_long_rows(struct roster_row_list rows, int64_t heading_count)
{
    int64_t shortest = MOST_COLUMNS;
    FOR_EACH (row, rows)
        shortest = MIN(shortest, row->cell_count);
    FOR_EACH (row, rows)
        row->is_too_long |= row->cell_count > MAX(heading_count, shortest);
}

static void list_ignored(struct text_list headings, const struct roster_columns *columns,
                         const bool is_filled[MOST_COLUMNS], struct ignored_column_list *ignored)
{
    for (int index = 0; index < (int)headings.count; index++) {
        g_autofree char *heading = read_cell(headings, index);
        char letters[] = {(char)('A' - 1 + index / 26), (char)('A' + index % 26), '\0'};
        struct ignored_column column = {letters + (index < 26), heading};
        if (!roster_headings_use(columns, index) && (heading || is_filled[index]))
            LIST_ADD(*ignored, ignored_column_copy(&column));
    }
}

static int read_rows(const char *text, struct roster *roster, struct message *error)
{
    struct layout layout = find_layout(text);
    if (layout.columns.weight == 0)
        return FAIL(
            error,
            "No row has headings. Name the columns, such as \"Student number\" and \"Name\".",
            "没有找到表头。请在第一行写明列名，如“学号”和“姓名”。");
    g_auto(Table) table = split(text, layout.delimiter, MOST_ROWS + 1);
    if (table.rows.count > MOST_ROWS)
        return FAIL(error, "The file has over %d rows. Delete the empty ones.",
                    "文件超过 %d 行。请删除空行。", MOST_ROWS);
    struct text_list headings = table.rows.items[layout.heading_row - 1];
    bool is_filled[MOST_COLUMNS] = {0};
    for (size_t index = layout.heading_row; index < table.rows.count; index++) {
        struct text_list cells = table.rows.items[index];
        struct roster_row *row = read_row(cells, headings, &layout.columns);
        if (!row)
            continue;
        row->row = (int64_t)index + 1;
        for (size_t i = 0; i < cells.count; i++)
            is_filled[i] |= *cells.items[i] != '\0';
        LIST_ADD(roster->rows, row);
        if (roster->rows.count > ROSTER_MOST_LEARNERS)
            return FAIL(error, "A roster has at most %d learners. Split the file.",
                        "一份名单最多 %d 名学员。请拆分文件。", ROSTER_MOST_LEARNERS);
    }
    if (roster->rows.count == 0)
        return FAIL(error, "The file has headings but no learners.", "文件只有表头，没有学员。");
    mark_long_rows(roster->rows, (int64_t)headings.count);
    list_ignored(headings, &layout.columns, is_filled, &roster->ignored_columns);
    return 0;
}

struct roster *roster_file_read(const GString *bytes, const char *encoding, struct message *error)
{
    g_autofree char *decoded = decode(bytes, encoding, error);
    if (!decoded)
        return NULL;
    g_autofree char *text = replace(
        "\\r\\n?", decoded + (g_str_has_prefix(decoded, "\uFEFF") ? strlen("\uFEFF") : 0), "\n");
    cleanup_record(roster) roster = roster_copy(&(struct roster){.encoding = encoding});
    return read_rows(text, roster, error) < 0 ? NULL : g_steal_pointer(&roster);
}
