/* npuctl, the command-line client of a pool. */
#include <signal.h>

#include "client/command_line/help.h"
#include "client/command_line/invocation.h"
#include "client/terminal/interrupt.h"

#define ROW(name) extern const struct command name;
#include "client/commands/lists/all.def"
#undef ROW

static const struct command *const COMMANDS[] = {
#define ROW(name) &name,
#include "client/commands/lists/all.def"
    NULL,
};

static int run_without_command(const struct invocation *invocation, struct message *error)
{
    g_autofree char *words = g_strjoinv(" ", invocation->arguments);
    if (!help_is_group(COMMANDS, words))
        return FAIL_USAGE(error, "\"%s\" is not a command. See `npuctl help`.",
                          "没有“%s”这个命令。请查看 `npuctl help`。", words);
    help_print_group(COMMANDS, invocation->wants_help ? stdout : stderr, words);
    if (invocation->wants_help)
        return STATUS_SUCCESS;
    return FAIL_USAGE(error, "Choose one of these commands.", "请从以上命令中选择一个。");
}

static int run(const struct invocation *invocation, struct message *error)
{
    if (!invocation->command)
        return run_without_command(invocation, error);
    if (!invocation->wants_help)
        return invocation->command->run(invocation, error);
    help_print_command(invocation->command);
    return STATUS_SUCCESS;
}

static void print_failure(const struct invocation *invocation, const struct message *error)
{
    terminal_print(stderr, "npuctl: %s\n", message_localized(error));
    if (invocation->wants_json) {
        g_autoptr(cJSON) problem = cJSON_CreateObject();
        json_set_message(problem, "detail", error);
        terminal_print_json(problem);
    }
}

int main(int argument_count G_GNUC_UNUSED, char **arguments)
{
    struct message error = {0};
    g_auto(Invocation) invocation = {0};
    int status = invocation_parse(&invocation, COMMANDS, arguments + 1, &error);
    if (status == 0)
        status = run(&invocation, &error);
    if (status < 0) {
        print_failure(&invocation, &error);
        /* Dying of the signal tells a calling script to stop too. */
        if (interrupt_is_pending())
            raise(SIGINT);
        return status == -STATUS_USAGE ? STATUS_USAGE : STATUS_REFUSED;
    }
    if (ferror(stdout)) {
        terminal_print(stderr, LOCALIZED("npuctl: The output could not be written.\n",
                                         "npuctl: 无法写入输出。\n"));
        return STATUS_USAGE;
    }
    return status;
}
