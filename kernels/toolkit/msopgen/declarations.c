#include "kernels/toolkit/msopgen/declarations.h"

#include "kernels/toolkit/source/names.h"

/* People write a list of one as a bare string, and the entries of a longer one with commas. */
static void spell_out_list(cJSON *tensor, const char *key)
{
    const cJSON *written = json_member(tensor, key), *part;
    if (!written)
        return;
    g_autoptr(GString) joined = g_string_new(cJSON_GetStringValue(written));
    cJSON_ArrayForEach (part, written)
        g_string_append_printf(joined, "%s%s", joined->len ? "," : "",
                               cJSON_GetStringValue(part) ?: "?");
    g_auto(GStrv) words = g_strsplit(joined->str, ",", 0);
    cJSON *list = cJSON_CreateArray();
    for (char **word = words; *word; word++)
        cJSON_AddItemToArray(list, json_text(g_strstrip(*word)));
    json_set(tensor, key, list);
}

struct operator_definition *declarations_read(cJSON *entry)
{
    cJSON *const sides[] = {json_member(entry, "input_desc"), json_member(entry, "output_desc")};
    cJSON *tensor;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        cJSON_ArrayForEach (tensor, sides[i]) {
            spell_out_list(tensor, "type");
            spell_out_list(tensor, "format");
        }
    return operator_definition_from_json(entry);
}

/* Prints `this->Method("name")`, and returns the ops::Option of the parameter. */
static char *print_head(GString *code, const char *method, const char *name, const char *presence,
                        struct message *error)
{
    g_autofree char *option = g_ascii_strup(presence ?: "required", -1);
    if (!name_is_identifier(name)) {
        MESSAGE_SET(error, "the name \"%s\" must be a C identifier.",
                    "名称“%s”必须是合法的 C 标识符。", name);
        return NULL;
    }
    if (!g_strv_contains((const char *[]){"REQUIRED", "OPTIONAL", "DYNAMIC", NULL}, option)) {
        MESSAGE_SET(error, "the param_type of \"%s\" must be required, optional or dynamic.",
                    "“%s”的 param_type 必须是 required、optional 或 dynamic。", name);
        return NULL;
    }
    g_string_append_printf(code, "        this->%s(\"%s\")", method, name);
    return g_steal_pointer(&option);
}

static int print_tensor(GString *code, const char *method, const struct operator_tensor *tensor,
                        struct message *error)
{
    g_autofree char *option = print_head(code, method, tensor->name, tensor->param_type, error);
    if (!option)
        return -1;
    struct text_list types = tensor->types, formats = tensor->formats;
    if (types.count == 0 || (formats.count > 1 && formats.count != types.count))
        return FAIL(error, "\"%s\" needs a list of types, and one format for all or for each.",
                    "“%s”需要 type 列表；format 要么只有一项，要么与 type 一一对应。",
                    tensor->name);

    g_autoptr(GString) type_list = g_string_new(NULL);
    g_autoptr(GString) format_list = g_string_new(NULL);
    for (size_t i = 0; i < types.count; i++) {
        const struct dtype_traits *type = dtype_find(types.items[i]);
        g_autofree char *format =
            g_ascii_strup(formats.count ? formats.items[i % formats.count] : "ND", -1);
        if (!type || !name_is_identifier(format))
            return FAIL(error, "\"%s\" has the unknown type or format \"%s\".",
                        "“%s”的类型或格式“%s”无法识别。", tensor->name,
                        type ? format : types.items[i]);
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
static char *default_literal(const cJSON *value, enum attribute_kind kind)
{
    if (!value)
        return g_strdup("");
    if (kind == ATTRIBUTE_STRING)
        return cJSON_IsString(value) ? json_print(value) : NULL;
    g_autofree char *text =
        cJSON_IsString(value) ? g_ascii_strdown(value->valuestring, -1) : json_print(value);
    if (!g_regex_match_simple("^(?:[-+.,\\d\\[\\] e]|true|false)*\\z", text, 0, 0))
        return NULL;
    return g_strdelimit(g_strdelimit(g_steal_pointer(&text), "[", '{'), "]", '}');
}

static int print_attribute(GString *code, const struct operator_attribute *attribute,
                           struct message *error)
{
    g_autofree char *option =
        print_head(code, "Attr", attribute->name, attribute->param_type, error);
    if (!option)
        return -1;
    enum attribute_kind kind = attribute_kind_parse(attribute->type);
    if (kind == ATTRIBUTE_NONE)
        return FAIL(error, "the attribute \"%s\" has the unknown type \"%s\".",
                    "属性“%s”的类型“%s”无法识别。", attribute->name, attribute->type);
    g_autofree char *literal = default_literal(attribute->default_value, kind);
    if (!literal)
        return FAIL(error, "the default_value of \"%s\" is no %s.",
                    "“%s”的 default_value 不是 %s 类型。", attribute->name,
                    attribute_kind_name(kind));
    g_string_append_printf(code, ".AttrType(%s).%s(%s);\n", option, attribute_method(kind),
                           literal);
    return 0;
}

int declarations_print(const struct operator_definition *definition, GString *statements,
                       GString *parameters, struct message *error)
{
    if (!name_is_identifier(definition->op))
        return FAIL(error, "\"op\" must give the operator's name, as a C identifier.",
                    "\"op\" 必须给出算子名称，且是合法的 C 标识符。");
    if (definition->outputs.count == 0)
        return FAIL(error, "\"output_desc\" must list at least one tensor.",
                    "\"output_desc\" 必须至少列出一个张量。");
    cleanup_list(text) inputs = {0};
    FOR_EACH (input, definition->inputs) {
        if (print_tensor(statements, "Input", input, error) < 0)
            return -1;
        text_list_add(&inputs, input->name);
        g_string_append_printf(parameters, "GM_ADDR %s, ", input->name);
    }
    FOR_EACH (output, definition->outputs) {
        if (print_tensor(statements, "Output", output, error) < 0)
            return -1;
        g_string_append_printf(parameters, "GM_ADDR %s%s, ", output->name,
                               text_list_has(inputs, output->name) ? "_ref" : "");
    }
    FOR_EACH (attribute, definition->attributes)
        if (print_attribute(statements, attribute, error) < 0)
            return -1;
    return 0;
}
