#include "client/terminal/columns.h"

#include "client/terminal/table.h"
#include "client/terminal/wording.h"
#include "common/record/codec.h"

static char *format_cell(const struct field *field, const void *record)
{
    g_autoptr(cJSON) value = field_to_json(field, record);
    if (cJSON_IsNull(value) || cJSON_IsFalse(value) ||
        (field->presence == PRESENCE_OPTIONAL && field_is_empty(field, record)))
        return g_strdup("-");
    if (cJSON_IsTrue(value))
        return g_strdup(LOCALIZED("yes", "是"));
    if (cJSON_IsArray(value))
        return json_join(value);
    if (field->kind == FIELD_TIME)
        return wording_of_instant(*(const int64_t *)field_in(field, record));
    return g_strdup(cJSON_GetStringValue(value)) ?: json_print(value);
}

void columns_print_any(const struct record_type *type, struct record_list records,
                       const struct record_column *columns)
{
    unsigned count = 0;
    while (columns[count].heading.en)
        count++;
    g_autoptr(Table) table = table_new(count);
    for (unsigned i = 0; i < count; i++)
        table_add(table, "%s", phrase_localized(&columns[i].heading));
    FOR_EACH (record, records) {
        for (unsigned i = 0; i < count; i++) {
            g_autofree char *cell = format_cell(record_field_at(type, columns[i].offset), record);
            table_add(table, "%s", cell);
        }
    }
    table_print(table, stdout, "");
}
