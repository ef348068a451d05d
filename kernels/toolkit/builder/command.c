#include "kernels/toolkit/builder/command.h"

GPtrArray *commands_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

static void append_words(GPtrArray *command, va_list words)
{
    for (const char *word = va_arg(words, char *); word; word = va_arg(words, char *))
        g_ptr_array_add(command, g_strdup(word));
}

GPtrArray *commands_add(GPtrArray *commands, const char *program, ...)
{
    GPtrArray *command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(commands, command);
    g_ptr_array_add(command, g_strdup(program));
    va_list words;
    va_start(words, program);
    append_words(command, words);
    va_end(words);
    return command;
}

void command_append(GPtrArray *command, ...)
{
    va_list words;
    va_start(words, command);
    append_words(command, words);
    va_end(words);
}
