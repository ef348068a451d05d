#include "common/record/spreadsheet.h"

#include "common/record/codec.h"

GString *spreadsheet_new(void)
{
    return g_string_new("\uFEFF");
}

/*
 * Where Excel splits at semicolons it ignores the quotes, so a formula may also follow one. East
 * Asian editions take the full-width signs too.
 */
static char *disarm_formulas(const char *text)
{
    g_autoptr(GRegex) start = g_regex_new("(?:^|;)\\K(?=[\\s\"]*[-=+@＝＋－＠])", 0, 0, NULL);
    return g_regex_replace_literal(start, text, -1, 0, "'", 0, NULL);
}

/* Excel makes a number or a date of such a text, quoted or not, unless a tab follows it. */
static bool looks_numeric(const char *text)
{
    return g_regex_match_simple("^\\d[-\\d.,:/ Ee+%]*$", text, 0, 0);
}

void spreadsheet_add_text(GString *sheet, const char *text)
{
    if (text) {
        g_autofree char *harmless = disarm_formulas(text);
        g_autoptr(GString) quoted = g_string_new(harmless);
        g_string_replace(quoted, "\"", "\"\"", 0);
        g_string_append_printf(sheet, "\"%s%s\"", quoted->str, looks_numeric(text) ? "\t" : "");
    }
    g_string_append_c(sheet, ',');
}

void spreadsheet_add(GString *sheet, const cJSON *value)
{
    if (cJSON_IsNumber(value))
        g_string_append_printf(sheet, "%.10g,", value->valuedouble);
    else if (cJSON_IsBool(value))
        g_string_append(sheet, cJSON_IsTrue(value) ? "TRUE," : "FALSE,");
    else
        spreadsheet_add_text(sheet, cJSON_GetStringValue(value));
}

void spreadsheet_add_record(GString *sheet, const struct record_type *type, const void *record,
                            const struct record_column *columns)
{
    for (const struct record_column *column = columns; column->heading.en; column++) {
        g_autoptr(cJSON) value = field_to_json(record_field_at(type, column->offset), record);
        spreadsheet_add(sheet, value);
    }
}

void spreadsheet_end_row(GString *sheet)
{
    g_string_truncate(sheet, sheet->len - 1);
    g_string_append(sheet, "\r\n");
}
