/* Lists the operators' parameters in the package, where and as the vendor's build does. */
#include "common/project/ops_info.h"
#include "kernels/toolkit/builder/build.h"
#include "kernels/toolkit/include/npupool/context.h"
#include "kernels/toolkit/source/files.h"

static const char *presence_of(const struct op_parameter *parameter)
{
    if (op_parameter_is_dynamic(parameter))
        return "dynamic";
    return op_parameter_is_optional(parameter) ? "optional" : "required";
}

static void add_tensors(struct operator_tensor_list *list, struct op_parameter_list tensors)
{
    FOR_EACH (tensor, tensors) {
        struct operator_tensor *listed = operator_tensor_copy(
            &(struct operator_tensor){.name = tensor->name, .param_type = presence_of(tensor)});
        FOR_EACH (dtype, tensor->dtypes)
            text_list_add(&listed->types,
                          dtype_traits((int)dtype) ? dtype_traits((int)dtype)->name : "unknown");
        FOR_EACH (format, tensor->formats)
            text_list_add(&listed->formats, npu_format_name((int)format));
        LIST_ADD(*list, listed);
    }
}

int ops_info_write(const struct build *build, struct message *error)
{
    g_autoptr(cJSON) document = cJSON_CreateObject();
    FOR_EACH (op, build->registry->operators) {
        cleanup_record(operator_definition) definition =
            operator_definition_copy(&(struct operator_definition){.op = op->name});
        add_tensors(&definition->inputs, op->inputs);
        add_tensors(&definition->outputs, op->outputs);
        FOR_EACH (attribute, op->attributes)
            LIST_ADD(definition->attributes, operator_attribute_copy(&(struct operator_attribute){
                                                 .name = attribute->name,
                                                 .param_type = presence_of(attribute),
                                                 .type = attribute_kind_name(attribute->type)}));
        ops_info_add(document, definition);
    }
    g_autofree char *path = ops_info_path(build->package, build->soc);
    g_autofree char *text = json_print(document);
    return file_write(path, text, 0666, error);
}
