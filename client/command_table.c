#include "client/command_line/command.h"

#define ROW(name) extern const struct command name;
#include "client/commands/lists/all.def"
#undef ROW

const struct command *const COMMANDS[] = {
#define ROW(name) &name,
#include "client/commands/lists/all.def"
    NULL,
};

const struct option GLOBAL_OPTIONS[] = {
    {"json", NULL, {"Print one JSON document and nothing else", "只输出一个 JSON 文档"}},
    {"help", NULL, {"Show this help", "显示本帮助"}},
    {0},
};

GPtrArray *command_options(const struct command *command)
{
    const struct option *lists[] = {command->options, command->shared_options, GLOBAL_OPTIONS};
    GPtrArray *options = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const struct option *option = lists[i]; option && option->name; option++)
            g_ptr_array_add(options, (void *)option);
    return options;
}
