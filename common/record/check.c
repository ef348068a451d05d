#include "common/record/check.h"

#include <string.h>

#include "common/number.h"
#include "common/record/codec.h"

bool text_is_line(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL) || g_utf8_strlen(text, -1) > LONGEST_LINE)
        return false;
    for (const char *next = text; *next; next = g_utf8_next_char(next))
        if (!g_unichar_isprint(g_utf8_get_char(next)))
            return false;
    return true;
}

static int refuse_type(const char *name, const char *english, const char *chinese,
                       struct message *error)
{
    message_format(error->en, "\"%s\" must be %s.", name, english);
    message_format(error->zh, "“%s”必须是%s。", name, chinese);
    return -1;
}

static int check_text(const struct field *field, const char *name, const char *text,
                      struct message *error)
{
    g_autofree char *line = field->is_line ? g_strstrip(g_strdup(text)) : NULL;
    if (line && !text_is_line(line))
        return FAIL(error, "\"%s\" must have at most %d characters, all printable.",
                    "“%s”最多 %d 个字符，且必须都是可打印字符。", name, LONGEST_LINE);
    if (field->most > 0 && ((double)strlen(text) > field->most || !g_utf8_validate(text, -1, NULL)))
        return FAIL(error, "A %s is up to %.0f bytes of UTF-8.",
                    "%s 应为不超过 %.0f 字节的 UTF-8 文本。", name, field->most);
    return 0;
}

static int check_choice(const struct field *field, const char *name, const char *text,
                        struct message *error)
{
    if (field_find_choice(field, text))
        return 0;
    g_autofree char *names = choice_list_names(field->choices());
    return FAIL(error, "The %s \"%s\" is not one of: %s.", "%s 不能是“%s”。可选：%s。", name, text,
                names);
}

static int parse_number(const struct field *field, const char *name, const char *text,
                        double *number, struct message *error)
{
    bool is_whole = field->kind == FIELD_INTEGER;
    double limit = is_whole ? 0x1p53 : G_MAXDOUBLE;
    bool is_bounded = field->least != 0 || field->most != 0;
    struct number_range range = {is_bounded ? field->least : -limit, field->most ?: limit,
                                 is_whole};
    return number_parse(name, text, range, number, error);
}

static int check_value(const struct field *field, const char *name, const cJSON *value,
                       struct message *error)
{
    const char *text = cJSON_GetStringValue(value);
    switch (field->kind) {
    case FIELD_TEXT:
    case FIELD_CHOICE:
        if (!text)
            return refuse_type(name, "text in quotes", "带引号的文本", error);
        return (field->kind == FIELD_TEXT ? check_text : check_choice)(field, name, text, error);
    case FIELD_FLAG:
        return cJSON_IsBool(value) ? 0
                                   : refuse_type(name, "true or false", " true 或 false", error);
    case FIELD_TIME:
        return text && time_parse(text) >= 0
                   ? 0
                   : refuse_type(name, "a time with its zone, such as 2030-07-31T18:00:00+08:00",
                                 "带时区的时间，如 2030-07-31T18:00:00+08:00", error);
    case FIELD_JSON:
        if (field->json_type == cJSON_Array && !cJSON_IsArray(value))
            return refuse_type(name, "a list in [ ]", "用 [ ] 括起的列表", error);
        return field->json_type == cJSON_Object && !cJSON_IsObject(value)
                   ? refuse_type(name, "an object in { }", "用 { } 括起的对象", error)
                   : 0;
    case FIELD_RECORD:
        if (!cJSON_IsObject(value) && field->form == FORM_ONE)
            return refuse_type(name, "an object in { }", "用 { } 括起的对象", error);
        return record_check(field->type(), value, error) < 0 ? message_place(name, error) : 0;
    case FIELD_INTEGER:
    case FIELD_NUMBER: {
        if (!cJSON_IsNumber(value) && field->least == 0 && field->most == 0)
            return refuse_type(name, "a number", "数字", error);
        g_autofree char *printed = json_print(value);
        return parse_number(field, name, printed, &(double){0}, error);
    }
    default:
        return 0;
    }
}

static int check_member(const struct record_type *type, const struct field *field,
                        const cJSON *value, struct message *error)
{
    const char *key = field_key(field);
    if (!value || (cJSON_IsNull(value) && !type->is_strict))
        return field->presence == PRESENCE_REQUIRED
                   ? FAIL(error, "\"%s\" is missing.", "缺少“%s”。", key)
                   : 0;
    if (field->form != FORM_LIST)
        return check_value(field, key, value, error);
    if (!cJSON_IsArray(value))
        return refuse_type(key, "a list in [ ]", "用 [ ] 括起的列表", error);
    size_t index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, value) {
        g_autofree char *name = g_strdup_printf("%s[%zu]", key, index++);
        if (check_value(field, name, item, error) < 0)
            return -1;
    }
    return 0;
}

int record_check_keys(const cJSON *object, struct text_list known, bool is_strict,
                      struct message *error)
{
    if (!cJSON_IsObject(object))
        return FAIL(error, "this must be an object in { }.", "此处必须是用 { } 括起的对象。");
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        if (!text_list_has(known, member->string)) {
            g_autofree char *list = text_list_join(known);
            return FAIL(error, "\"%s\" is unknown. Known here: %s.", "无法识别“%s”。此处可用：%s。",
                        member->string, *list ? list : "-");
        }
        if (is_strict && json_member(object, member->string) != member)
            return FAIL(error, "\"%s\" is given twice.", "“%s”出现了两次。", member->string);
    }
    return 0;
}

int record_check(const struct record_type *type, const cJSON *object, struct message *error)
{
    cleanup_list(text) known = {0};
    FOR_EACH_FIELD (field, type)
        if (field->presence != PRESENCE_INTERNAL)
            text_list_add(&known, field_key(field));
    if (record_check_keys(object, known, type->is_strict, error) < 0)
        return -1;
    FOR_EACH_FIELD (field, type)
        if (check_member(type, field, json_member(object, field_key(field)), error) < 0)
            return -1;
    return 0;
}

void *record_from_checked_json(const struct record_type *type, const cJSON *object,
                               struct message *error)
{
    return record_check(type, object, error) < 0 ? NULL : record_from_json(type, object);
}

static cJSON *parse_flag(const char *name, const char *text, struct message *error)
{
    static const char *const SPELLINGS[] = {"0", "1", "false", "true"};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        if (g_ascii_strcasecmp(text, SPELLINGS[i]) == 0)
            return cJSON_CreateBool(i % 2);
    MESSAGE_SET(error, "%s must be 1 or 0, not \"%s\".", "%s 必须是 1 或 0，而不是“%s”。", name,
                text);
    return NULL;
}

static cJSON *parse_text(const struct field *field, const char *name, const char *text,
                         struct message *error)
{
    double number;
    if (field->kind == FIELD_FLAG)
        return parse_flag(name, text, error);
    if (field->kind == FIELD_INTEGER || field->kind == FIELD_NUMBER)
        return parse_number(field, name, text, &number, error) < 0 ? NULL
                                                                   : cJSON_CreateNumber(number);
    g_autoptr(cJSON) value = cJSON_CreateString(text);
    return check_value(field, name, value, error) < 0 ? NULL : g_steal_pointer(&value);
}

int field_from_text(const struct field *field, void *record, const char *name, const char *text,
                    struct message *error)
{
    g_autoptr(cJSON) value = parse_text(field, name, text, error);
    if (!value)
        return -1;
    field_from_json(field, record, value);
    return 0;
}

char *field_to_text(const struct field *field, const void *record)
{
    g_autoptr(cJSON) value = field_to_json(field, record);
    if (cJSON_IsBool(value))
        return g_strdup(cJSON_IsTrue(value) ? "1" : "0");
    return g_strdup(cJSON_GetStringValue(value)) ?: json_print(value);
}
