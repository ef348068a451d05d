#include "kernels/toolkit/builder/definition.h"

#include "kernels/toolkit/source/names.h"

static int check_name(const struct op_place *place, const char *name)
{
    if (!name_is_identifier(name))
        return REFUSE(place, "\"%s\" must be a C identifier.", "“%s”必须是合法的 C 标识符。", name);
    return 0;
}

/* A project for another chip is built as for its first, since that is all it says of itself. */
static const struct op_config *choose_config(struct op_config_list configs, const struct soc *soc)
{
    FOR_EACH (config, configs)
        if (soc_matches(soc, config->name))
            return config;
    return configs.items[0];
}

static void override_tensors(struct op_parameter_list tensors, struct op_parameter_list overrides)
{
    FOR_EACH (override, overrides) {
        size_t index = op_parameter_index(tensors, override->name);
        FOR_EACH_FIELD (field, op_parameter_type()) {
            if (index == tensors.count || field_is_empty(field, override))
                continue;
            g_autoptr(cJSON) value = field_to_json(field, override);
            field_from_json(field, tensors.items[index], value);
        }
    }
}

static const char *find_setting(const struct op_config *config, const char *name, const char *usual)
{
    FOR_EACH (setting, config->settings)
        if (g_str_equal(setting->name, name))
            return setting->value;
    return usual;
}

static int apply_config(struct op_description *op, const struct soc *soc)
{
    if (op->configs.count == 0)
        return REFUSE(&op->place, "%s names no chip. Add one with AICore().AddConfig.",
                      "%s 没有指定芯片型号，请用 AICore().AddConfig 添加。", op->name);
    const struct op_config *config = choose_config(op->configs, soc);
    override_tensors(op->inputs, config->inputs);
    override_tensors(op->outputs, config->outputs);
    g_autofree char *usual = name_to_snake_case(op->name);
    text_set(&op->kernel_file, find_setting(config, "opFile.value", usual));
    text_set(&op->function, find_setting(config, "opInterface.value", usual));
    op_config_list_clear(&op->configs);
    if (check_name(&op->place, op->kernel_file) < 0)
        return BUILD_REFUSED;
    return check_name(&op->place, op->function);
}

static int check_parameters(const struct op_description *op, struct op_parameter_list parameters)
{
    FOR_EACH (parameter, parameters) {
        if (check_name(&parameter->place, parameter->name) < 0)
            return BUILD_REFUSED;
        if (parameter->version < 0 || parameter->version > DEFINITION_VERSION_LIMIT)
            return REFUSE(&parameter->place, "A Version is at most %d.", "Version 不能大于 %d。",
                          DEFINITION_VERSION_LIMIT);
        if (parameter->to_input &&
            op_parameter_index(op->inputs, parameter->to_input) == op->inputs.count)
            return REFUSE(&parameter->place, "To names \"%s\", which is no input.",
                          "To 指定的“%s”不是输入。", parameter->to_input);
    }
    return 0;
}

/* ASCENDC_TPL_ARGS_DECL need not spell the operator's name when the project has only one. */
static void adopt_stray_template(struct op_description_list *operators)
{
    if (operators->count != 2)
        return;
    size_t index = operators->items[0]->inputs.count > 0;
    struct op_description *stray = operators->items[index], *owner = operators->items[!index];
    if (stray->inputs.count > 0 || !stray->template_arguments || owner->template_arguments)
        return;
    owner->template_arguments = g_steal_pointer(&stray->template_arguments);
    FOR_EACH (selection, stray->selections)
        LIST_ADD(owner->selections, template_selection_copy(selection));
    op_description_list_remove(operators, index);
}

int definitions_check(struct build *build)
{
    if (build->registry->operators.count == 0)
        return REFUSE(NULL, "op_host registers no operator. Add OP_ADD(Name) after its class.",
                      "op_host 没有注册任何算子，请在算子类之后加上 OP_ADD(算子名)。");
    adopt_stray_template(&build->registry->operators);
    FOR_EACH (op, build->registry->operators) {
        if (check_name(&op->place, op->name) < 0 || apply_config(op, build->soc) < 0 ||
            check_parameters(op, op->inputs) < 0 || check_parameters(op, op->attributes) < 0 ||
            check_parameters(op, op->outputs) < 0 || variants_expand(op) < 0)
            return BUILD_REFUSED;
        text_set(&op->soc, build->soc->name);
        text_set(&op->vendor, build->vendor);
    }
    return 0;
}
