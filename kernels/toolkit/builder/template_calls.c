#include "kernels/toolkit/builder/template_calls.h"

#include <inttypes.h>

#include "kernels/toolkit/include/npupool/template_key.h"

enum {
    PARAMETER_LIMIT = 64,
    INSTANCE_LIMIT = 4096,
};

/* A walk over every combination of one selection's values. */
struct walk {
    GString *code;
    const struct op_description *op;
    struct template_parameter_list declared, selected;
    size_t variant, argument_count;
    uint64_t chosen[PARAMETER_LIMIT];
    int visited;
};

static uint64_t resolve(const struct walk *walk, int64_t kind, int64_t value)
{
    if (value < NPU_TEMPLATE_INPUT ||
        (kind != NPU_TEMPLATE_DATATYPE && kind != NPU_TEMPLATE_FORMAT))
        return value;
    struct op_parameter_list side =
        value < NPU_TEMPLATE_OUTPUT ? walk->op->inputs : walk->op->outputs;
    if ((size_t)value % NPU_TEMPLATE_INPUT >= side.count)
        return UINT64_MAX;
    const struct op_parameter *tensor = side.items[value % NPU_TEMPLATE_INPUT];
    return (kind == NPU_TEMPLATE_DATATYPE ? tensor->dtypes : tensor->formats).items[walk->variant];
}

static int print_instance(struct walk *walk)
{
    uint64_t key = template_key_pack(walk->declared, walk->chosen, walk->declared.count);
    if (key == UINT64_MAX)
        return REFUSE(
            &walk->op->place,
            "ASCENDC_TPL_SEL selects a value that ASCENDC_TPL_ARGS_DECL does not declare, or that does not fit its bits.",
            "ASCENDC_TPL_SEL 选择的取值未在 ASCENDC_TPL_ARGS_DECL 中声明，或超出了位宽。");
    g_autofree char *digits = g_strdup_printf("%" PRIu64, key);
    struct text_list *keys = &walk->op->kernels.items[walk->variant]->keys;
    if (text_list_has(*keys, digits))
        return 0;
    text_list_add(keys, digits);
    g_string_append_printf(walk->code, "case %sULL: npupool::enter_operator<%s<", digits,
                           walk->op->function);
    for (size_t i = 0; i < walk->declared.count; i++) {
        const struct dtype_traits *type = dtype_traits((int)walk->chosen[i]);
        g_string_append(walk->code, i > 0 ? ", " : "");
        if (type && walk->declared.items[i]->kind == NPU_TEMPLATE_DATATYPE)
            g_string_append(walk->code, type->kernel_name);
        else
            g_string_append_printf(walk->code, "%" PRIu64, walk->chosen[i]);
    }
    g_string_append_printf(walk->code, ">, %zu>(); break; ", walk->argument_count);
    return 0;
}

static struct integer_list selected_values(const struct walk *walk, const char *name)
{
    FOR_EACH (parameter, walk->selected)
        if (g_str_equal(parameter->name, name))
            return parameter->values;
    return (struct integer_list){0};
}

static int choose(struct walk *walk, size_t index)
{
    if (index == PARAMETER_LIMIT || walk->visited > INSTANCE_LIMIT)
        return REFUSE(&walk->op->place, "A template kernel has at most %d instances.",
                      "模板核函数最多有 %d 个实例。", INSTANCE_LIMIT);
    if (index == walk->declared.count) {
        walk->visited++;
        return print_instance(walk);
    }
    const struct template_parameter *parameter = walk->declared.items[index];
    struct integer_list values = selected_values(walk, parameter->name);
    if (values.count == 0)
        return REFUSE(&walk->op->place, "An ASCENDC_TPL_ARGS_SEL gives no value for %s.",
                      "有一组 ASCENDC_TPL_ARGS_SEL 没有给出 %s 的取值。", parameter->name);
    FOR_EACH (value, values) {
        walk->chosen[index] = resolve(walk, parameter->kind, value);
        if (choose(walk, index + 1) < 0)
            return BUILD_REFUSED;
    }
    return 0;
}

int template_calls_print(GString *code, const struct op_description *op, size_t variant,
                         size_t argument_count)
{
    struct walk walk = {
        .code = code,
        .op = op,
        .declared = op->template_arguments->parameters,
        .variant = variant,
        .argument_count = argument_count,
    };
    op->kernels.items[variant]->is_template = true;
    FOR_EACH (selection, op->selections) {
        walk.selected = selection->parameters;
        if (choose(&walk, 0) < 0)
            return BUILD_REFUSED;
    }
    return 0;
}
