#include "client/command_line/help.h"

#include <string.h>

#include "client/terminal/table.h"

void help_print_command(const struct command *command)
{
    terminal_print(stdout,
                   LOCALIZED("Usage: npuctl %s %s%s[OPTIONS]\n", "用法：npuctl %s %s%s[选项]\n"),
                   command->name, command->arguments, *command->arguments ? " " : "");
    terminal_print(stdout, "\n%s\n\n", phrase_localized(&command->summary));

    g_autoptr(Table) table = table_new(2);
    g_autoptr(GPtrArray) options = command_options(command);
    for (unsigned i = 0; i < options->len; i++) {
        const struct option *option = options->pdata[i];
        table_add(table, "--%s %s", option->name, option->value_name ?: "");
        table_add(table, "%s", phrase_localized(&option->help));
    }
    table_print(table, stdout, "  ");
}

static bool is_in_group(const struct command *command, const char *words)
{
    return !*words ||
           (g_str_has_prefix(command->name, words) && command->name[strlen(words)] == ' ');
}

bool help_is_group(const struct command *const *commands, const char *words)
{
    for (const struct command *const *command = commands; *command; command++)
        if (is_in_group(*command, words))
            return true;
    return false;
}

void help_print_group(const struct command *const *commands, FILE *stream, const char *words)
{
    terminal_print(
        stream, LOCALIZED("Usage: npuctl COMMAND [OPTIONS]\n\n", "用法：npuctl 命令 [选项]\n\n"));
    g_autoptr(Table) table = table_new(2);
    for (const struct command *const *command = commands; *command; command++) {
        if (!is_in_group(*command, words))
            continue;
        table_add(table, "%s %s", (*command)->name, (*command)->arguments);
        table_add(table, "%s", phrase_localized(&(*command)->summary));
    }
    table_print(table, stream, "  ");
    terminal_print(stream, LOCALIZED("\n`npuctl help COMMAND` lists a command's options.\n",
                                     "\n`npuctl help 命令` 可列出该命令的选项。\n"));
}
