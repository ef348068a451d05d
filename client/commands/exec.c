#include "client/jobs/launch.h"

static int run(const struct invocation *invocation, struct message *error)
{
    g_autoptr(GString) command = g_string_new(NULL);
    for (char **word = invocation->arguments + 1; *word; word++) {
        if (!g_utf8_validate(*word, -1, NULL))
            return FAIL_USAGE(error, "The command is not UTF-8 text.", "命令不是 UTF-8 文本。");
        bool is_plain = g_regex_match_simple("^[\\w./=:,+-]+\\z", *word, G_REGEX_RAW, 0);
        g_autofree char *quoted = is_plain ? g_strdup(*word) : g_shell_quote(*word);
        g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
    }
    return launch_command(invocation, command->str, error);
}

const struct command EXEC_COMMAND = {
    .name = "exec",
    .arguments = "PATH -- COMMAND...",
    .summary = {"Run a command in a copy of the folder", "在文件夹的副本中运行命令"},
    .options = LAUNCH_OUTPUT_OPTIONS,
    .shared_options = LAUNCH_OPTIONS,
    .record_options = job_options_type,
    .unwanted_traits = OPTION_IS_FOR_GRADING,
    .run = run,
};
