#include "common/schema.h"

static const struct {
    cJSON_bool (*matches)(const cJSON *value);
    const char *english;
    const char *chinese;
} TYPES[] = {
    [SCHEMA_TEXT] = {cJSON_IsString, "text in quotes", "带引号的文本"},
    [SCHEMA_NUMBER] = {cJSON_IsNumber, "a number", "数字"},
    [SCHEMA_BOOLEAN] = {cJSON_IsBool, "true or false", "true 或 false"},
    [SCHEMA_LIST] = {cJSON_IsArray, "a list in [ ]", "用 [ ] 括起的列表"},
    [SCHEMA_OBJECT] = {cJSON_IsObject, "an object in { }", "用 { } 括起的对象"},
};

/* `known` ends with NULL. */
static int check_keys(const cJSON *object, GPtrArray *known, struct message *error)
{
    if (!cJSON_IsObject(object))
        return FAIL(error, "this must be an object in { }.", "此处必须是用 { } 括起的对象。");
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        if (!g_strv_contains((const char *const *)known->pdata, member->string)) {
            g_autofree char *list = g_strjoinv(", ", (char **)known->pdata);
            return FAIL(error, "\"%s\" is unknown. Known here: %s.", "无法识别“%s”。此处可用：%s。",
                        member->string, *list ? list : "-");
        }
        if (json_member(object, member->string) != member)
            return FAIL(error, "\"%s\" is given twice.", "“%s”出现了两次。", member->string);
    }
    return 0;
}

int schema_check(const cJSON *object, const struct schema_member *members, struct message *error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const struct schema_member *member = members; member->key; member++)
        g_ptr_array_add(known, (char *)member->key);
    g_ptr_array_add(known, NULL);
    if (check_keys(object, known, error) < 0)
        return -1;
    for (const struct schema_member *member = members; member->key; member++) {
        const cJSON *value = json_member(object, member->key);
        if (!value && member->required)
            return FAIL(error, "\"%s\" is missing.", "缺少“%s”。", member->key);
        if (value && !TYPES[member->type].matches(value)) {
            message_format(error->en, "\"%s\" must be %s.", member->key,
                           TYPES[member->type].english);
            message_format(error->zh, "“%s”必须是%s。", member->key, TYPES[member->type].chinese);
            return -1;
        }
    }
    return 0;
}

int schema_check_names(const cJSON *object, const cJSON *entries, struct message *error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    const cJSON *entry;
    cJSON_ArrayForEach (entry, entries)
        g_ptr_array_add(known, (char *)json_string(entry, "name", ""));
    g_ptr_array_add(known, NULL);
    return object ? check_keys(object, known, error) : 0;
}
