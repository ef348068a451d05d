#include "common/json.h"

#include <math.h>
#include <string.h>

static int line_of(const char *text, const char *position)
{
    int line = 1;
    for (; text < position; text++)
        line += *text == '\n';
    return line;
}

cJSON *json_parse(const char *text, size_t length, const char *source, struct message *error)
{
    const char *end = text;
    if (!g_utf8_validate_len(text, length, &end)) {
        MESSAGE_SET(error, "%s, line %d: the text is not UTF-8. Save the file as UTF-8.",
                    "%s 第 %d 行：不是 UTF-8 文本。请以 UTF-8 编码保存。", source,
                    line_of(text, end));
        return NULL;
    }
    g_autoptr(cJSON) value = cJSON_ParseWithLengthOpts(text, length, &end, false);
    while (value && end < text + length && g_ascii_isspace(*end))
        end++;
    if (!value || end < text + length) {
        MESSAGE_SET(error, "%s, line %d: this is not valid JSON.", "%s 第 %d 行：JSON 格式有误。",
                    source, line_of(text, end));
        return NULL;
    }
    return g_steal_pointer(&value);
}

cJSON *json_read_file(const char *path, struct message *error)
{
    g_autofree char *text = NULL;
    gsize length;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &text, &length, &cause)) {
        message_set_english(error, "%s", cause->message);
        return NULL;
    }
    return json_parse(text, length, path, error);
}

char *json_print(const cJSON *value)
{
    return cJSON_PrintUnformatted(value);
}

cJSON *json_member(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_string(const cJSON *object, const char *key, const char *fallback)
{
    const cJSON *member = json_member(object, key);
    return cJSON_IsString(member) ? member->valuestring : fallback;
}

double json_number(const cJSON *object, const char *key, double fallback)
{
    const cJSON *member = json_member(object, key);
    return cJSON_IsNumber(member) ? member->valuedouble : fallback;
}

int64_t json_integer(const cJSON *object, const char *key, int64_t fallback)
{
    double number = json_number(object, key, NAN);
    return fabs(number) <= 0x1p53 && number == trunc(number) ? (int64_t)number : fallback;
}

bool json_is_true(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(json_member(object, key));
}

char *json_join(const cJSON *array)
{
    GString *list = g_string_new(NULL);
    const cJSON *item;
    cJSON_ArrayForEach (item, array)
        if (cJSON_IsString(item))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", item->valuestring);
    return g_string_free(list, FALSE);
}

cJSON *json_text(const char *bytes)
{
    if (!bytes)
        return cJSON_CreateNull();
    if (g_utf8_validate(bytes, -1, NULL))
        return cJSON_CreateString(bytes);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    return cJSON_CreateString(text);
}

void json_set(cJSON *object, const char *key, cJSON *value)
{
    if (json_member(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

void json_set_text(cJSON *object, const char *key, const char *bytes)
{
    json_set(object, key, json_text(bytes));
}

void json_set_message(cJSON *object, const char *key, const struct message *message)
{
    g_autofree char *chinese_key = g_strconcat(key, "_zh", NULL);
    json_set_text(object, key, message->en);
    json_set_text(object, chinese_key, message->zh);
}
