#include "worker/source/definition.h"

#include <string.h>

#include "common/dtype.h"
#include "worker/source/code.h"

enum {
    PARAMETER_LIMIT = 256,
};

static const char CALL[] = "\\b(\\w++)\\s*+\\(\\s*+([^()]*+)";
/* A directive, a macro or a helper function may add or hide any parameter. */
static const char INDIRECTION[] =
    "#\\s*(?:if|include)|\\b[A-Z_]{2,}+\\s*+\\(|[(,]\\s*+\\*?this\\s*+[,)]";
static const char *const FORMATS[] = {"ND", "NCHW", "NHWC", "NC1HWC0", "FRACTAL_NZ", NULL};

static const struct {
    const char *method, *type;
} ATTRIBUTE_TYPES[] = {
    {"Int", "int"},
    {"Float", "float"},
    {"Bool", "bool"},
    {"String", "string"},
    {"ListInt", "list_int"},
    {"ListFloat", "list_float"},
    {"ListBool", "list_bool"},
    {"ListListInt", "list_list_int"},
};

static const struct {
    const char *method, *list;
} PARAMETER_LISTS[] = {{"Input", "input_desc"}, {"Output", "output_desc"}, {"Attr", "attr"}};

static const char *type_name(const char *graph_name)
{
    const struct dtype_traits *traits = dtype_find(graph_name);
    return traits && strcmp(traits->graph_name, graph_name) == 0 ? traits->short_name : NULL;
}

static const char *format_name(const char *graph_name)
{
    const char *name = g_str_has_prefix(graph_name, "FORMAT_") ? strchr(graph_name, '_') + 1 : "";
    return g_strv_contains(FORMATS, name) ? name : NULL;
}

/* Reads a list such as {ge::DT_FLOAT16, ge::DT_FLOAT}. Any other word makes it unreadable. */
static bool read_list(cJSON *parameter, const char *key, const char *argument,
                      const char *(*translate)(const char *word))
{
    cJSON *list = cJSON_CreateArray();
    json_set(parameter, key, list);
    g_autoptr(GMatchInfo) match = code_search("\\b\\w++(?!::)", argument);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        if (!translate(word))
            return false;
        cJSON_AddItemToArray(list, cJSON_CreateString(translate(word)));
    }
    return true;
}

static bool read_property(cJSON *parameter, const char *method, const char *argument)
{
    if (strcmp(method, "DataType") == 0)
        return read_list(parameter, "type", argument, type_name);
    if (strcmp(method, "Format") == 0)
        return read_list(parameter, "format", argument, format_name);
    if (strcmp(method, "ParamType") == 0 || strcmp(method, "AttrType") == 0) {
        const char *presence = strstr(argument, "DYNAMIC") ? "dynamic" : "required";
        json_set_text(parameter, "param_type",
                      strstr(argument, "OPTIONAL") ? "optional" : presence);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTE_TYPES); i++) {
        if (strcmp(method, ATTRIBUTE_TYPES[i].method) == 0)
            json_set_text(parameter, "type", ATTRIBUTE_TYPES[i].type);
    }
    return true;
}

/* A name that comes twice is beyond us: the preprocessor may choose between the two. */
static cJSON *add_parameter(cJSON *list, const char *argument)
{
    g_autoptr(GMatchInfo) match = code_search("^\"([A-Za-z_]\\w*)\"\\s*$", argument);
    if (!g_match_info_matches(match))
        return NULL;
    g_autofree char *name = g_match_info_fetch(match, 1);
    cJSON *parameter;
    cJSON_ArrayForEach (parameter, list) {
        if (strcmp(json_string(parameter, "name", ""), name) == 0)
            return NULL;
    }
    parameter = cJSON_CreateObject();
    json_set_text(parameter, "name", name);
    json_set_text(parameter, "param_type", "required");
    cJSON_AddItemToArray(list, parameter);
    return parameter;
}

static cJSON *list_for_method(const cJSON *definition, const char *method)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PARAMETER_LISTS); i++) {
        if (strcmp(method, PARAMETER_LISTS[i].method) == 0)
            return json_member(definition, PARAMETER_LISTS[i].list);
    }
    return NULL;
}

static bool read_calls(cJSON *definition, const char *class_text)
{
    cJSON *parameter = NULL;
    g_autoptr(GMatchInfo) match = code_search(CALL, class_text);
    for (int count = 0; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *method = g_match_info_fetch(match, 1);
        g_autofree char *argument = g_match_info_fetch(match, 2);
        cJSON *list = list_for_method(definition, method);
        /* What follows describes the chips, and may name the tensors again. */
        if (strcmp(method, "AICore") == 0)
            parameter = NULL;
        if (list)
            parameter = add_parameter(list, argument);
        if (list && (!parameter || ++count > PARAMETER_LIMIT))
            return false;
        if (parameter && !read_property(parameter, method, argument))
            return false;
    }
    return true;
}

static bool tensors_are_complete(const cJSON *tensors, int variants)
{
    const cJSON *tensor;
    cJSON_ArrayForEach (tensor, tensors) {
        if (cJSON_GetArraySize(json_member(tensor, "type")) != variants ||
            cJSON_GetArraySize(json_member(tensor, "format")) != variants)
            return false;
    }
    return tensors->child && variants > 0;
}

static bool is_complete(const cJSON *definition)
{
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, json_member(definition, "attr")) {
        if (!json_string(attribute, "type", NULL))
            return false;
    }
    const cJSON *outputs = json_member(definition, "output_desc");
    int variants = cJSON_GetArraySize(json_member(outputs->child, "type"));
    return tensors_are_complete(json_member(definition, "input_desc"), variants) &&
           tensors_are_complete(outputs, variants);
}

/* Returns what stands between the braces of the class, for g_free. */
static char *find_class(const struct source *source, const char *name)
{
    g_autofree char *code = code_without_comments(source_text(source));
    g_autofree char *pattern =
        g_strdup_printf("\\b(?:class|struct)\\s+%s\\b[^;{]*+(\\{(?:[^{}]++|(?1))*+\\})", name);
    g_autoptr(GMatchInfo) match = code_search(pattern, code);
    return g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;
}

cJSON *definition_read(const GPtrArray *sources, const char *operator_name)
{
    g_autofree char *class_text = NULL;
    for (guint i = 0; i < sources->len && !class_text; i++) {
        if (source_is_host(sources->pdata[i]))
            class_text = find_class(sources->pdata[i], operator_name);
    }
    if (!class_text || g_regex_match_simple(INDIRECTION, class_text, G_REGEX_RAW, 0))
        return NULL;
    g_autoptr(cJSON) definition = cJSON_CreateObject();
    json_set_text(definition, "op", operator_name);
    json_set_text(definition, "language", "cpp");
    for (size_t i = 0; i < G_N_ELEMENTS(PARAMETER_LISTS); i++)
        cJSON_AddArrayToObject(definition, PARAMETER_LISTS[i].list);
    if (!read_calls(definition, class_text) || !is_complete(definition))
        return NULL;
    return g_steal_pointer(&definition);
}

GString *definition_retarget(const struct source *source, const struct soc *soc)
{
    g_autofree char *code = code_without_comments(source_text(source));
    g_autoptr(GMatchInfo) match = code_search("\\bAddConfig\\s*\\(\\s*\"([^\"\\n]*)\"", code);
    int start, end;
    if (!g_match_info_matches(match) || !g_match_info_fetch_pos(match, 1, &start, &end))
        return NULL;
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (strcmp(name, soc->family->name) == 0)
            return NULL;
    }
    GString *text = g_string_new_len(source_text(source), (gssize)g_bytes_get_size(source->text));
    return g_string_insert(g_string_erase(text, start, end - start), start, soc->family->name);
}
