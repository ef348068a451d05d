/* Generates each operator's aclnn header, and the library whose functions call the executor. */
#include "common/dtype.h"
#include "kernels/toolkit/builder/compiler.h"
#include "kernels/toolkit/builder/definition.h"
#include "kernels/toolkit/builder/layout.h"
#include "kernels/toolkit/source/files.h"
#include "kernels/toolkit/source/names.h"

#define API_SOURCE BUILD_FOLDER "/generated/aclnn.c"

static const struct {
    const char *name;
    const char *parameter;
} ATTRIBUTE_TYPES[] = {
    {"int", "int64_t "},
    {"float", "double "},
    {"bool", "bool "},
    {"string", "char *"},
    {"list_int", "const aclIntArray *"},
    {"list_float", "const aclFloatArray *"},
    {"list_bool", "const aclBoolArray *"},
};

/* One GetWorkspaceSize function while it is being written. */
struct signature {
    int64_t version;
    bool takes_value_tensors; /* ValueDepend inputs are tensors, and not arrays. */
    GString *declared;        /* The parameters under the user's names, for the header. */
    GString *defined;         /* The same under numbers, since a name can be a keyword of C. */
    GString *arguments;       /* What the executor is given. */
    int count;
};

struct api {
    GString *header, *source;
    const cJSON *definition;
    const char *op_type;
};

static const char *attribute_type(const cJSON *attribute)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ATTRIBUTE_TYPES); i++)
        if (g_str_equal(json_string(attribute, "type", ""), ATTRIBUTE_TYPES[i].name))
            return ATTRIBUTE_TYPES[i].parameter;
    return NULL;
}

static const char *tensor_type(const struct signature *signature, const cJSON *tensor)
{
    bool is_dynamic = json_is_true(tensor, "dynamic");
    if (json_is_true(tensor, "in_place"))
        return is_dynamic ? "aclTensorList *" : "aclTensor *";
    if (is_dynamic)
        return "const aclTensorList *";
    if (json_integer(tensor, "scalar", 0))
        return "const aclScalar *";
    if (json_integer(tensor, "scalar_list", 0))
        return "const aclScalarList *";
    if (!json_integer(tensor, "value_depend", 0) || signature->takes_value_tensors)
        return "const aclTensor *";
    int dtype = json_member(tensor, "dtypes")->child->valueint;
    if (dtype == DTYPE_BOOL)
        return "const aclBoolArray *";
    return dtype == DTYPE_FLOAT32 ? "const aclFloatArray *" : "const aclIntArray *";
}

/* Parameters are numbered by their place in the definition, so an output can name its input. */
static void add_parameter(struct signature *signature, const cJSON *parameter, const char *type,
                          const char *suffix)
{
    int number = signature->count++;
    if (json_integer(parameter, "version", 0) > signature->version) {
        g_string_append(signature->arguments, "NULL, ");
        return;
    }
    g_string_append_printf(signature->declared, "\n    %s%s%s,", type,
                           json_string(parameter, "name", ""), suffix);
    g_string_append_printf(signature->defined, "%sp%d, ", type, number);
    g_string_append_printf(signature->arguments, "%sp%d, ", g_str_has_suffix(type, "*") ? "" : "&",
                           number);
}

static void add_parameters(struct signature *signature, const cJSON *definition)
{
    const cJSON *inputs = json_member(definition, "inputs");
    const cJSON *parameter;
    cJSON_ArrayForEach (parameter, inputs)
        add_parameter(signature, parameter, tensor_type(signature, parameter),
                      json_is_true(parameter, "in_place") ? "Ref" : "In");
    cJSON_ArrayForEach (parameter, json_member(definition, "attributes"))
        add_parameter(signature, parameter, attribute_type(parameter), "Attr");

    g_autoptr(GPtrArray) tensors = definition_tensors(definition);
    cJSON_ArrayForEach (parameter, json_member(definition, "outputs")) {
        const cJSON *namesake = definition_find(inputs, json_string(parameter, "name", ""));
        guint input;
        if (!g_ptr_array_find(tensors, namesake, &input))
            add_parameter(signature, parameter, tensor_type(signature, parameter), "Out");
        else if (json_integer(namesake, "version", 0) > signature->version)
            g_string_append(signature->arguments, "NULL, ");
        else
            g_string_append_printf(signature->arguments, "p%u, ", input);
    }
}

static void print_prepare(const struct api *api, const char *function, int64_t version,
                          bool takes_value_tensors)
{
    g_autoptr(GString) declared = g_string_new(NULL);
    g_autoptr(GString) defined = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    struct signature signature = {version, takes_value_tensors, declared, defined, arguments, 0};
    add_parameters(&signature, api->definition);
    const char *form = takes_value_tensors ? "Tensor" : "";
    g_string_append_printf(api->header,
                           "aclnnStatus %s%sGetWorkspaceSize(%s\n"
                           "    uint64_t *workspaceSize,\n"
                           "    aclOpExecutor **executor);\n\n",
                           function, form, declared->str);
    g_string_append_printf(
        api->source,
        "aclnnStatus %s%sGetWorkspaceSize(%suint64_t *size, aclOpExecutor **executor)\n"
        "{\n"
        "    const void *arguments[] = {%s};\n"
        "    return npu_executor_prepare(" LAYOUT_DESCRIPTION_PREFIX
        "%s, arguments, size, executor);\n"
        "}\n",
        function, form, defined->str, arguments->str, api->op_type);
}

static void print_launch(const struct api *api, const char *function)
{
    g_autofree char *head = g_strdup_printf(
        "aclnnStatus %s(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,\n"
        "    aclrtStream stream)",
        function);
    g_string_append_printf(api->header, "%s;\n", head);
    g_string_append_printf(
        api->source,
        "%s\n{\n    return npu_executor_launch(workspace, workspaceSize, executor);\n}\n", head);
}

static bool any_parameter_has(const cJSON *definition, const char *key, int64_t value)
{
    const char *const lists[] = {"inputs", "attributes", "outputs"};
    const cJSON *parameter;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        cJSON_ArrayForEach (parameter, json_member(definition, lists[i]))
            if (json_integer(parameter, key, 0) == value)
                return true;
    return false;
}

/* Version 0 is aclnnOp in aclnn_op.h, and version 2 is aclnnOpV2 in aclnn_op_v2.h. */
static int print_version(const struct build *build, const cJSON *definition, int version,
                         GString *source, struct message *error)
{
    g_autoptr(GString) header = g_string_new(NULL);
    struct api api = {header, source, definition, json_string(definition, "name", "")};
    g_autofree char *name =
        version > 0 ? g_strdup_printf("%sV%d", api.op_type, version) : g_strdup(api.op_type);
    g_autofree char *function = g_strconcat("aclnn", name, NULL);
    print_prepare(&api, function, version, false);
    if (any_parameter_has(definition, "value_depend", 1))
        print_prepare(&api, function, version, true);
    print_launch(&api, function);

    g_autofree char *file = name_to_snake_case(name);
    g_autofree char *path =
        g_strdup_printf("%s/" LAYOUT_API_HEADERS "/aclnn_%s.h", build->package, file);
    g_autofree char *text = template_fill(
        "package/aclnn.h.in", (const char *[]){"DECLARATIONS", header->str, NULL}, error);
    return text ? file_write(path, text, 0666, error) : -1;
}

static int print_operator(const struct build *build, const cJSON *definition, GString *source,
                          struct message *error)
{
    const cJSON *attribute;
    cJSON_ArrayForEach (attribute, json_member(definition, "attributes"))
        if (!attribute_type(attribute))
            return REFUSE(
                attribute,
                "The attribute %s needs a type that aclnn can pass: Int, Float, Bool, String, ListInt, ListFloat or ListBool.",
                "属性 %s 需要 aclnn 能传递的类型：Int、Float、Bool、String、ListInt、ListFloat 或 ListBool。",
                json_string(attribute, "name", ""));

    g_autofree char *description = json_print(definition);
    g_autofree char *quoted = g_strescape(description, NULL);
    g_string_append_printf(source, "\nconst char " LAYOUT_DESCRIPTION_PREFIX "%s[] = \"%s\";\n",
                           json_string(definition, "name", ""), quoted);
    for (int version = 0; version <= DEFINITION_VERSION_LIMIT; version++)
        if ((version == 0 || any_parameter_has(definition, "version", version)) &&
            print_version(build, definition, version, source, error) < 0)
            return -1;
    return 0;
}

int api_plan(const struct build *build, GPtrArray *commands, struct message *error)
{
    g_autoptr(GString) source = g_string_new("#include \"npupool/executor.h\"\n");
    const cJSON *definition;
    cJSON_ArrayForEach (definition, build->operators) {
        int result = print_operator(build, definition, source, error);
        if (result < 0)
            return result;
    }
    if (file_write(API_SOURCE, source->str, 0666, error) < 0)
        return -1;
    g_autofree char *library = g_build_filename(build->package, LAYOUT_API_LIBRARY, NULL);
    GPtrArray *command =
        commands_add(commands, "gcc", API_SOURCE, "-pipe", "-fPIC", "-Wno-trigraphs", "-isystem",
                     build->include_folder, "-Wl,-soname,libcust_opapi.so", NULL);
    return compiler_link(command, build, library, "nnopbase", error);
}
