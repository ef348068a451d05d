#include "kernels/toolkit/msopgen/declarations.h"

#include "common/dtype.h"
#include "kernels/toolkit/source/names.h"

static const struct attribute_type {
    const char *name, *other_name;
    const char *method;
} ATTRIBUTE_TYPES[] = {
    {"int", "int64", "Int"},
    {"float", "float32", "Float"},
    {"bool", "boolean", "Bool"},
    {"string", "str", "String"},
    {"list_int", "listInt", "ListInt"},
    {"list_float", "listFloat", "ListFloat"},
    {"list_bool", "listBool", "ListBool"},
    {"list_list_int", "listListInt", "ListListInt"},
};

static const char *name_of(const cJSON *parameter)
{
    return json_string(parameter, "name", "");
}

/* Prints `this->Method("name")`, and returns the ops::Option of the parameter. */
static char *print_head(GString *code, const char *method, const cJSON *parameter,
                        struct message *error)
{
    g_autofree char *option = g_ascii_strup(json_string(parameter, "param_type", "required"), -1);
    if (!name_is_identifier(name_of(parameter))) {
        MESSAGE_SET(error, "the name \"%s\" must be a C identifier.",
                    "名称“%s”必须是合法的 C 标识符。", name_of(parameter));
        return NULL;
    }
    if (!g_strv_contains((const char *[]){"REQUIRED", "OPTIONAL", "DYNAMIC", NULL}, option)) {
        MESSAGE_SET(error, "the param_type of \"%s\" must be required, optional or dynamic.",
                    "“%s”的 param_type 必须是 required、optional 或 dynamic。", name_of(parameter));
        return NULL;
    }
    g_string_append_printf(code, "        this->%s(\"%s\")", method, name_of(parameter));
    return g_steal_pointer(&option);
}

/* People write a list of one as a bare string, and the entries of a longer one with commas. */
static GStrv words_of(const cJSON *tensor, const char *key, const char *fallback)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    const cJSON *word;
    cJSON_ArrayForEach (word, json_member(tensor, key))
        g_string_append_printf(joined, "%s%s", joined->len ? "," : "",
                               cJSON_IsString(word) ? word->valuestring : "?");
    GStrv words =
        g_strsplit(joined->len ? joined->str : json_string(tensor, key, fallback), ",", 0);
    for (char **each = words; *each; each++)
        g_strstrip(*each);
    return words;
}

static int print_tensor(GString *code, const char *method, const cJSON *tensor,
                        struct message *error)
{
    g_autofree char *option = print_head(code, method, tensor, error);
    if (!option)
        return -1;
    g_auto(GStrv) types = words_of(tensor, "type", "");
    g_auto(GStrv) formats = words_of(tensor, "format", "ND");
    guint format_count = g_strv_length(formats);
    if (!types[0] || (format_count != 1 && format_count != g_strv_length(types)))
        return FAIL(error, "\"%s\" needs a list of types, and one format for all or for each.",
                    "“%s”需要 type 列表；format 要么只有一项，要么与 type 一一对应。",
                    name_of(tensor));

    g_autoptr(GString) type_list = g_string_new(NULL);
    g_autoptr(GString) format_list = g_string_new(NULL);
    for (guint i = 0; types[i]; i++) {
        const struct dtype_traits *type = dtype_find(types[i]);
        g_autofree char *format = g_ascii_strup(formats[i % format_count], -1);
        if (!type || !name_is_identifier(format))
            return FAIL(error, "\"%s\" has the unknown type or format \"%s\".",
                        "“%s”的类型或格式“%s”无法识别。", name_of(tensor),
                        type ? format : types[i]);
        g_string_append_printf(type_list, "%sge::%s", i > 0 ? ", " : "", type->graph_name);
        g_string_append_printf(format_list, "%sge::FORMAT_%s", i > 0 ? ", " : "", format);
    }
    g_string_append_printf(code,
                           "\n            .ParamType(%s)"
                           "\n            .DataType({%s})"
                           "\n            .Format({%s})"
                           "\n            .UnknownShapeFormat({%s});\n",
                           option, type_list->str, format_list->str, format_list->str);
    return 0;
}

/* JSON's literals are C++'s, but for the brackets. People also quote numbers and lists. */
static char *default_literal(const cJSON *value, const struct attribute_type *type)
{
    if (!value || cJSON_IsNull(value))
        return g_strdup("");
    if (g_str_equal(type->name, "string"))
        return cJSON_IsString(value) ? json_print(value) : NULL;
    g_autofree char *text =
        cJSON_IsString(value) ? g_ascii_strdown(value->valuestring, -1) : json_print(value);
    if (!g_regex_match_simple("^(?:[-+.,\\d\\[\\] e]|true|false)*\\z", text, 0, 0))
        return NULL;
    return g_strdelimit(g_strdelimit(g_steal_pointer(&text), "[", '{'), "]", '}');
}

static int print_attribute(GString *code, const cJSON *attribute, struct message *error)
{
    g_autofree char *option = print_head(code, "Attr", attribute, error);
    if (!option)
        return -1;
    const char *name = json_string(attribute, "type", "");
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTE_TYPES); i++) {
        const struct attribute_type *type = &ATTRIBUTE_TYPES[i];
        if (g_ascii_strcasecmp(name, type->name) != 0 &&
            g_ascii_strcasecmp(name, type->other_name) != 0)
            continue;
        g_autofree char *literal = default_literal(json_member(attribute, "default_value"), type);
        if (!literal)
            return FAIL(error, "the default_value of \"%s\" is no %s.",
                        "“%s”的 default_value 不是 %s 类型。", name_of(attribute), type->name);
        g_string_append_printf(code, ".AttrType(%s).%s(%s);\n", option, type->method, literal);
        return 0;
    }
    return FAIL(error, "the attribute \"%s\" has the unknown type \"%s\".",
                "属性“%s”的类型“%s”无法识别。", name_of(attribute), name);
}

int declarations_print(const cJSON *entry, GString *statements, GString *parameters,
                       struct message *error)
{
    if (!name_is_identifier(json_string(entry, "op", "")))
        return FAIL(error, "\"op\" must give the operator's name, as a C identifier.",
                    "\"op\" 必须给出算子名称，且是合法的 C 标识符。");
    if (cJSON_GetArraySize(json_member(entry, "output_desc")) == 0)
        return FAIL(error, "\"output_desc\" must list at least one tensor.",
                    "\"output_desc\" 必须至少列出一个张量。");
    g_autoptr(GHashTable) inputs = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *parameter;
    cJSON_ArrayForEach (parameter, json_member(entry, "input_desc")) {
        if (print_tensor(statements, "Input", parameter, error) < 0)
            return -1;
        g_hash_table_add(inputs, (char *)name_of(parameter));
        g_string_append_printf(parameters, "GM_ADDR %s, ", name_of(parameter));
    }
    cJSON_ArrayForEach (parameter, json_member(entry, "output_desc")) {
        if (print_tensor(statements, "Output", parameter, error) < 0)
            return -1;
        bool in_place = g_hash_table_contains(inputs, name_of(parameter));
        g_string_append_printf(parameters, "GM_ADDR %s%s, ", name_of(parameter),
                               in_place ? "_ref" : "");
    }
    cJSON_ArrayForEach (parameter, json_member(entry, "attr"))
        if (print_attribute(statements, parameter, error) < 0)
            return -1;
    return 0;
}
