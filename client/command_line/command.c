#include "client/command_line/command.h"

#include "common/record/check.h"

static const struct option GLOBAL_OPTIONS[] = {
    {"json", NULL, {"Print one JSON document and nothing else", "只输出一个 JSON 文档"}},
    {"help", NULL, {"Show this help", "显示本帮助"}},
    {0},
};

const char *command_option_name(const struct field *field)
{
    bool turns_off = field->kind == FIELD_FLAG && field->fallback;
    g_autofree char *name = g_strconcat(turns_off ? "no-" : "", field_parameter(field), NULL);
    return g_intern_string(g_strdelimit(name, "_", '-'));
}

static void add_option(GPtrArray *options, const struct option *option)
{
    g_ptr_array_add(options, g_memdup2(option, sizeof *option));
}

GPtrArray *command_options(const struct command *command)
{
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    if (command->record_options) {
        FOR_EACH_FIELD (field, command->record_options())
            if (field->doc_zh && !(field->traits & command->unwanted_traits))
                add_option(options, &(struct option){command_option_name(field),
                                                     field->value_name,
                                                     {field->help ?: field->doc, field->doc_zh}});
    }
    const struct option *lists[] = {command->options, command->shared_options, GLOBAL_OPTIONS};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const struct option *option = lists[i]; option && option->name; option++)
            add_option(options, option);
    return options;
}
