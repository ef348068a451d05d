/* Generates each operator's aclnn header, and the library whose functions call the executor. */
#include "kernels/toolkit/builder/compiler.h"
#include "kernels/toolkit/builder/definition.h"
#include "kernels/toolkit/description/layout.h"
#include "kernels/toolkit/source/files.h"
#include "kernels/toolkit/source/names.h"

#define API_SOURCE BUILD_FOLDER "/generated/aclnn.c"

static const char *const ATTRIBUTE_TYPES[ATTRIBUTE_COUNT] = {
    [ATTRIBUTE_INT] = "int64_t ",
    [ATTRIBUTE_FLOAT] = "double ",
    [ATTRIBUTE_BOOL] = "bool ",
    [ATTRIBUTE_STRING] = "char *",
    [ATTRIBUTE_LIST_INT] = "const aclIntArray *",
    [ATTRIBUTE_LIST_FLOAT] = "const aclFloatArray *",
    [ATTRIBUTE_LIST_BOOL] = "const aclBoolArray *",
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
    const struct op_description *op;
};

static const char *tensor_type(const struct signature *signature, const struct op_parameter *tensor,
                               bool is_in_place)
{
    if (is_in_place)
        return op_parameter_is_dynamic(tensor) ? "aclTensorList *" : "aclTensor *";
    if (op_parameter_is_dynamic(tensor))
        return "const aclTensorList *";
    if (tensor->scalar)
        return "const aclScalar *";
    if (tensor->scalar_list)
        return "const aclScalarList *";
    if (!tensor->value_depend.value || signature->takes_value_tensors)
        return "const aclTensor *";
    int64_t dtype = tensor->dtypes.items[0];
    if (dtype == DTYPE_BOOL)
        return "const aclBoolArray *";
    return dtype == DTYPE_FLOAT32 ? "const aclFloatArray *" : "const aclIntArray *";
}

/* Parameters are numbered by their place in the definition, so an output can name its input. */
static void add_parameter(struct signature *signature, const struct op_parameter *parameter,
                          const char *type, const char *suffix)
{
    int number = signature->count++;
    if (parameter->version > signature->version) {
        g_string_append(signature->arguments, "NULL, ");
        return;
    }
    g_string_append_printf(signature->declared, "\n    %s%s%s,", type, parameter->name, suffix);
    g_string_append_printf(signature->defined, "%sp%d, ", type, number);
    g_string_append_printf(signature->arguments, "%sp%d, ", g_str_has_suffix(type, "*") ? "" : "&",
                           number);
}

static void add_parameters(struct signature *signature, const struct op_description *op)
{
    FOR_EACH (input, op->inputs) {
        bool is_in_place = op_tensor_is_in_place(op, input);
        add_parameter(signature, input, tensor_type(signature, input, is_in_place),
                      is_in_place ? "Ref" : "In");
    }
    FOR_EACH (attribute, op->attributes)
        add_parameter(signature, attribute, ATTRIBUTE_TYPES[attribute->type], "Attr");
    FOR_EACH (output, op->outputs) {
        size_t namesake = op_parameter_index(op->inputs, output->name);
        if (namesake == op->inputs.count)
            add_parameter(signature, output, tensor_type(signature, output, false), "Out");
        else if (op->inputs.items[namesake]->version > signature->version)
            g_string_append(signature->arguments, "NULL, ");
        else
            g_string_append_printf(signature->arguments, "p%zu, ", namesake);
    }
}

static void print_prepare(const struct api *api, const char *function, int64_t version,
                          bool takes_value_tensors)
{
    g_autoptr(GString) declared = g_string_new(NULL);
    g_autoptr(GString) defined = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    struct signature signature = {version, takes_value_tensors, declared, defined, arguments, 0};
    add_parameters(&signature, api->op);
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
        function, form, defined->str, arguments->str, api->op->name);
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

static bool has_version(struct op_parameter_list parameters, int version)
{
    FOR_EACH (parameter, parameters)
        if (parameter->version == version)
            return true;
    return false;
}

static bool depends_on_values(const struct op_description *op)
{
    for (size_t i = 0; i < op_tensor_count(op); i++)
        if (op_tensor(op, i)->value_depend.value)
            return true;
    return false;
}

/* Version 0 is aclnnOp in aclnn_op.h, and version 2 is aclnnOpV2 in aclnn_op_v2.h. */
static int print_version(const struct build *build, const struct op_description *op, int version,
                         GString *source, struct message *error)
{
    g_autoptr(GString) header = g_string_new(NULL);
    struct api api = {header, source, op};
    g_autofree char *name =
        version > 0 ? g_strdup_printf("%sV%d", op->name, version) : g_strdup(op->name);
    g_autofree char *function = g_strconcat("aclnn", name, NULL);
    print_prepare(&api, function, version, false);
    if (depends_on_values(op))
        print_prepare(&api, function, version, true);
    print_launch(&api, function);

    g_autofree char *file = name_to_snake_case(name);
    g_autofree char *path =
        g_strdup_printf("%s/" LAYOUT_API_HEADERS "/aclnn_%s.h", build->package, file);
    g_autofree char *text = template_fill(
        "package/aclnn.h.in", (const char *[]){"DECLARATIONS", header->str, NULL}, error);
    return text ? file_write(path, text, 0666, error) : -1;
}

static int print_operator(const struct build *build, const struct op_description *op,
                          GString *source, struct message *error)
{
    FOR_EACH (attribute, op->attributes)
        if (!ATTRIBUTE_TYPES[attribute->type])
            return REFUSE(
                &attribute->place,
                "The attribute %s needs a type that aclnn can pass: Int, Float, Bool, String, ListInt, ListFloat or ListBool.",
                "属性 %s 需要 aclnn 能传递的类型：Int、Float、Bool、String、ListInt、ListFloat 或 ListBool。",
                attribute->name);

    g_autofree char *description = record_print(op_description_type(), op);
    g_autofree char *quoted = g_strescape(description, NULL);
    g_string_append_printf(source, "\nconst char " LAYOUT_DESCRIPTION_PREFIX "%s[] = \"%s\";\n",
                           op->name, quoted);
    for (int version = 0; version <= DEFINITION_VERSION_LIMIT; version++)
        if ((version == 0 || has_version(op->inputs, version) ||
             has_version(op->attributes, version) || has_version(op->outputs, version)) &&
            print_version(build, op, version, source, error) < 0)
            return -1;
    return 0;
}

int api_plan(const struct build *build, GPtrArray *commands, struct message *error)
{
    g_autoptr(GString) source = g_string_new("#include \"npupool/executor.h\"\n");
    FOR_EACH (op, build->registry->operators) {
        int result = print_operator(build, op, source, error);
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
