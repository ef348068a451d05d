#include "common/record/codec.h"

#include <math.h>
#include <time.h>

enum {
    /* It has four digits in every zone. */
    LAST_YEAR = 9998,
};

char *time_print(int64_t time_ms)
{
    struct tm parts;
    gmtime_r(&(time_t){time_ms / 1000}, &parts);
    return g_strdup_printf("%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", parts.tm_year + 1900,
                           parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min,
                           parts.tm_sec, (int)(time_ms % 1000));
}

int64_t time_parse(const char *text)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
    if (!time || g_date_time_to_unix(time) < 0 || g_date_time_get_year(time) > LAST_YEAR)
        return -1;
    return g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000;
}

static cJSON *write_value(const struct field *field, const void *value)
{
    if (field->kind == FIELD_TEXT)
        return json_text(*(const char *const *)value);
    if (field->kind == FIELD_RECORD)
        return record_to_json(field->type(), *(void *const *)value);
    if (field->kind == FIELD_JSON)
        return cJSON_Duplicate(*(cJSON *const *)value, true) ?: cJSON_CreateNull();
    double number = field_load_number(field, value);
    if (field->kind == FIELD_FLAG)
        return cJSON_CreateBool(number != 0);
    if (field->kind == FIELD_CHOICE)
        return json_text(field->choices()->terms[(unsigned)number].name);
    if (field->kind == FIELD_VALUE && !isfinite(number))
        return json_text(isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
    g_autofree char *time = field->kind == FIELD_TIME ? time_print((int64_t)number) : NULL;
    return time ? json_text(time) : cJSON_CreateNumber(number);
}

cJSON *field_to_json(const struct field *field, const void *record)
{
    bool can_be_null = field->presence == PRESENCE_NULLABLE || field->form == FORM_MAYBE;
    if (can_be_null && field_is_empty(field, record))
        return cJSON_CreateNull();
    if (field->form != FORM_LIST)
        return write_value(field, field_in(field, record));
    const struct record_list *list = field_in(field, record);
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < list->count; i++)
        cJSON_AddItemToArray(
            array, write_value(field, (const char *)list->items + i * field_value_size(field)));
    return array;
}

static bool is_written(const struct field *field, const void *record)
{
    if (field->presence != PRESENCE_OPTIONAL)
        return field->presence != PRESENCE_INTERNAL;
    return !field_is_empty(field, record) || (field->keeps_null && field_flags(field, record)[1]);
}

cJSON *record_to_json(const struct record_type *type, const void *record)
{
    if (!record)
        return cJSON_CreateNull();
    FOR_EACH_FIELD (field, type)
        if (field->is_original && !field_is_empty(field, record))
            return field_to_json(field, record);
    cJSON *object = cJSON_CreateObject();
    FOR_EACH_FIELD (field, type)
        if (is_written(field, record))
            cJSON_AddItemToObjectCS(object, field_key(field), field_to_json(field, record));
    return object;
}

cJSON *record_list_to_json(const struct record_type *type, struct record_list list)
{
    cJSON *array = cJSON_CreateArray();
    FOR_EACH (record, list)
        cJSON_AddItemToArray(array, record_to_json(type, record));
    return array;
}

char *record_print(const struct record_type *type, const void *record)
{
    g_autoptr(cJSON) json = record_to_json(type, record);
    return json_print(json);
}

bool record_equal(const struct record_type *type, const void *one, const void *other)
{
    g_autoptr(cJSON) first = record_to_json(type, one);
    g_autoptr(cJSON) second = record_to_json(type, other);
    return cJSON_Compare(first, second, true);
}

double value_from_json(const cJSON *json)
{
    return cJSON_IsString(json) ? g_ascii_strtod(json->valuestring, NULL)
                                : cJSON_GetNumberValue(json);
}

static bool read_number(const struct field *field, const cJSON *json, double *number)
{
    const char *text = cJSON_GetStringValue(json);
    *number = cJSON_GetNumberValue(json);
    if (field->kind == FIELD_CHOICE)
        return (*number = field_find_choice(field, text)) != 0;
    if (field->kind == FIELD_TIME && text)
        return (*number = (double)time_parse(text)) >= 0;
    if (field->kind == FIELD_INTEGER || field->kind == FIELD_TIME)
        return fabs(*number) <= 0x1p53 && *number == trunc(*number);
    if (field->kind == FIELD_FLAG && cJSON_IsBool(json))
        *number = cJSON_IsTrue(json);
    else if (field->kind == FIELD_VALUE && text)
        *number = value_from_json(json);
    else
        return cJSON_IsNumber(json);
    return true;
}

/* Tells whether the JSON was of the field's kind. */
static bool read_value(const struct field *field, void *value, const cJSON *json)
{
    if (field->kind == FIELD_TEXT) {
        char *text = g_strdup(cJSON_GetStringValue(json));
        return (*(char **)value = text && field->is_line ? g_strstrip(text) : text);
    }
    if (field->kind == FIELD_RECORD)
        return (*(void **)value =
                    cJSON_IsObject(json) ? record_from_json(field->type(), json) : NULL);
    if (field->kind == FIELD_JSON)
        return (*(cJSON **)value = cJSON_IsNull(json) ? NULL : cJSON_Duplicate(json, true));
    double number;
    if (!read_number(field, json, &number))
        return false;
    field_store_number(field, value, number);
    return true;
}

static void read_list(const struct field *field, struct record_list *list, const cJSON *array)
{
    size_t size = field_value_size(field);
    for (const cJSON *item = cJSON_IsArray(array) ? array->child : NULL; item; item = item->next) {
        list->items = list_make_room(list->items, list->count, size);
        list->count += read_value(field, (char *)list->items + list->count * size, item);
    }
}

void field_from_json(const struct field *field, void *record, const cJSON *json)
{
    void *member = field_in(field, record);
    field_clear(field, record);
    if (field->form == FORM_LIST) {
        read_list(field, member, json);
        return;
    }
    bool is_read = read_value(field, member, json);
    if (field->form == FORM_MAYBE) {
        field_flags(field, record)[0] = is_read;
        field_flags(field, record)[1] = field->keeps_null && cJSON_IsNull(json);
    }
    if (is_read || field->presence > PRESENCE_DEFAULTED)
        return;
    if (field->kind == FIELD_TEXT)
        *(char **)member = g_strdup("");
    if (field->kind == FIELD_RECORD)
        *(void **)member = record_from_json(field->type(), NULL);
}

void *record_from_json(const struct record_type *type, const cJSON *object)
{
    void *record = record_new(type);
    FOR_EACH_FIELD (field, type)
        if (field->is_original)
            field_from_json(field, record, object);
        else if (field->presence != PRESENCE_INTERNAL)
            field_from_json(field, record, json_member(object, field_key(field)));
    return record;
}

struct record_list record_list_from_json(const struct record_type *type, const cJSON *array)
{
    struct record_list list = {0};
    for (const cJSON *item = cJSON_IsArray(array) ? array->child : NULL; item; item = item->next)
        if (cJSON_IsObject(item))
            LIST_ADD(list, record_from_json(type, item));
    return list;
}

void *record_parse(const struct record_type *type, const char *text, size_t length,
                   const char *source, struct message *error)
{
    g_autoptr(cJSON) json = json_parse(text, length, source, error);
    return json ? record_from_json(type, json) : NULL;
}
