#include "server/exams/roster_file.h"

#include <csv.h>
#include <string.h>

enum {
    /* Titles and notes may stand above the headings. */
    MOST_ROWS_ABOVE = 30,
    /* Empty ones included. */
    MOST_ROWS = 100000,
    /* Cells further right are not read. */
    MOST_COLUMNS = 256,
};

/* Headings are matched in lower case, with nothing but their letters. Earlier spellings win. */
static const struct {
    const char *key, *spellings;
} COLUMNS[] = {
    {"student_number",
     "学号 學號 学生学号 学员编号 学籍号 工号 考号 准考证号 studentnumber studentno "
     "studentid sid idnumber matrikelnummer id"},
    {"display_name", "姓名 学生姓名 学员姓名 displayname fullname studentname name 名字 student"},
    {"given_name", "firstname givenname vorname 名"},
    {"family_name", "lastname familyname surname nachname 姓"},
    {"user", "用户名 账号 帐号 登录名 username user login account"},
    {"group", "用户组 分组 班级 班級 行政班 group class"},
};

struct table {
    cJSON *rows; /* Arrays of texts. */
    cJSON *cells;
    int cell_count;
    int row_count;
};

struct layout {
    int heading_row;                    /* Counts from 1. */
    int columns[G_N_ELEMENTS(COLUMNS)]; /* -1 where the file has none. */
    int column_count;
};

/*
 * Excel saves CSV in the system's code page, and does not say which. Western text is often valid
 * GBK too, but then has Chinese characters inside its words.
 */
static const char *find_encoding(const GString *bytes)
{
    if (g_str_has_prefix(bytes->str, "\xFF\xFE") || g_str_has_prefix(bytes->str, "\xFE\xFF"))
        return "UTF-16";
    if (g_utf8_validate_len(bytes->str, bytes->len, NULL) || g_str_has_prefix(bytes->str, "\uFEFF"))
        return "UTF-8";
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", "GB18030", NULL, NULL, NULL);
    bool is_chinese = text && (g_regex_match_simple("姓名|学号|班级", text, 0, 0) ||
                               !g_regex_match_simple("[a-z]\\p{Han}|\\p{Han}[a-z]", text, 0, 0));
    return is_chinese ? "GB18030" : "WINDOWS-1252";
}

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

/* "学号 (必填)" gives "学号". */
static char *simplify_heading(const char *heading)
{
    g_autofree char *plain = g_utf8_normalize(heading, -1, G_NORMALIZE_NFKC);
    g_autofree char *letters = replace("\\(.*\\)|\\P{L}", plain, "");
    return g_utf8_strdown(letters, -1);
}

static struct layout read_headings(const cJSON *cells, int row)
{
    struct layout layout = {.heading_row = row};
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
    const cJSON *cell;
    cJSON_ArrayForEach (cell, cells)
        g_ptr_array_add(headings, simplify_heading(cell->valuestring));
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++) {
        g_auto(GStrv) spellings = g_strsplit(COLUMNS[i].spellings, " ", -1);
        guint column = 0;
        bool is_found = false;
        for (char **spelling = spellings; *spelling && !is_found; spelling++)
            is_found = g_ptr_array_find_with_equal_func(headings, *spelling, g_str_equal, &column);
        layout.columns[i] = is_found ? (int)column : -1;
        layout.column_count += is_found;
    }
    return layout;
}

/* The headings are the first row that names the most columns, with any of the delimiters. */
static struct layout find_layout(const char *text, char *delimiter)
{
    struct layout best = {0};
    for (const char *candidate = ",;\t"; *candidate; candidate++) {
        g_autoptr(cJSON) rows = split(text, *candidate, MOST_ROWS_ABOVE + 1);
        int number = 0;
        const cJSON *cells;
        cJSON_ArrayForEach (cells, rows) {
            struct layout layout = read_headings(cells, ++number);
            if (layout.column_count > best.column_count) {
                best = layout;
                *delimiter = *candidate;
            }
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
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++) {
        const char *cell = cJSON_GetStringValue(cJSON_GetArrayItem(cells, layout->columns[i]));
        g_autofree char *text = cell && *cell ? clean_cell(cell) : NULL;
        if (text && *text)
            json_set_text(row, COLUMNS[i].key, text);
    }
    join_name(row);
    return row->child && !cJSON_Compare(cells, headings, true) ? g_steal_pointer(&row) : NULL;
}

static int read_rows(const char *text, cJSON *rows, struct message *error)
{
    char delimiter = ',';
    struct layout layout = find_layout(text, &delimiter);
    if (layout.column_count == 0)
        return FAIL(
            error,
            "No row has headings. Name the columns, such as \"Student number\" and \"Name\".",
            "没有找到表头。请在第一行写明列名，如“学号”和“姓名”。");
    g_autoptr(cJSON) table = split(text, delimiter, MOST_ROWS + 1);
    if (cJSON_GetArraySize(table) > MOST_ROWS)
        return FAIL(error, "The file has over %d rows. Delete the empty ones.",
                    "文件超过 %d 行。请删除空行。", MOST_ROWS);
    const cJSON *headings = cJSON_GetArrayItem(table, layout.heading_row - 1);
    int number = layout.heading_row;
    int count = 0;
    for (const cJSON *cells = headings->next; cells; cells = cells->next) {
        cJSON *row = read_row(cells, headings, &layout);
        number++;
        if (!row)
            continue;
        cJSON_AddNumberToObject(row, "row", number);
        cJSON_AddItemToArray(rows, row);
        if (++count > ROSTER_MOST_LEARNERS)
            return FAIL(error, "A roster has at most %d learners. Split the file.",
                        "一份名单最多 %d 名学员。请拆分文件。", ROSTER_MOST_LEARNERS);
    }
    if (count == 0)
        return FAIL(error, "The file has headings but no learners.", "文件只有表头，没有学员。");
    return 0;
}

cJSON *roster_file_read(const GString *bytes, const char *encoding, struct message *error)
{
    if (!encoding)
        encoding = find_encoding(bytes);
    g_autofree char *decoded = decode(bytes, encoding, error);
    if (!decoded)
        return NULL;
    g_autofree char *text = replace(
        "\\r\\n?", decoded + (g_str_has_prefix(decoded, "\uFEFF") ? strlen("\uFEFF") : 0), "\n");
    g_autoptr(cJSON) roster = cJSON_CreateObject();
    json_set_text(roster, "encoding", encoding);
    if (read_rows(text, cJSON_AddArrayToObject(roster, "rows"), error) < 0)
        return NULL;
    return g_steal_pointer(&roster);
}
