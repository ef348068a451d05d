#include "kernels/toolkit/msprof/options.h"

#include <string.h>

static bool take_word(int *argc, char ***argv, const char *word)
{
    if (*argc < 2 || strcmp((*argv)[1], word) != 0)
        return false;
    (*argv)[1] = (*argv)[0];
    ++*argv;
    --*argc;
    return true;
}

int options_parse(struct options *options, int argc, char **argv, struct message *error)
{
    *options = (struct options){.launch_count = 1};
    options->by_operator = take_word(&argc, &argv, "op");
    options->simulator = options->by_operator && take_word(&argc, &argv, "simulator");

    g_autofree char *application = NULL;
    const GOptionEntry entries[] = {
        {"application", 0, 0, G_OPTION_ARG_FILENAME, &application,
         LOCALIZED("The program to run, with its arguments", "要运行的程序及其参数"), "COMMAND"},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &options->output,
         LOCALIZED("Where the results go", "结果的保存目录"), "DIR"},
        {"kernel-name", 0, 0, G_OPTION_ARG_FILENAME, &options->kernel_names,
         LOCALIZED("With op: the kernels to report", "用于 op：要采集的核函数"), "PREFIX|PREFIX"},
        {"launch-count", 0, 0, G_OPTION_ARG_INT, &options->launch_count,
         LOCALIZED("With op: how many launches to report", "用于 op：采集的次数"), "N"},
        {"launch-skip-before-match", 0, 0, G_OPTION_ARG_INT, &options->skipped_launches,
         LOCALIZED("With op: how many launches to skip first", "用于 op：先跳过的次数"), "N"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[PROGRAM [ARGUMENT...]]");
    g_option_context_set_summary(
        context, LOCALIZED("Writes the CPU model's estimates of a program's kernels. `op` or `op "
                           "simulator` may come first.",
                           "输出 CPU 模型对程序中各核函数的耗时估算。可在最前面加 op 或 op "
                           "simulator。"));
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_strict_posix(context, true);
    g_option_context_set_ignore_unknown_options(context, true);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &failure) ||
        (application && !g_shell_parse_argv(application, NULL, &options->command, &failure)))
        return FAIL(error, "The command line is wrong: %s", "命令行有误：%s", failure->message);

    /* The vendor's many other switches choose what a card collects, and the model has no choice. */
    char **program = argv + 1;
    while (*program && g_str_has_prefix(*program, "--"))
        program++;
    if (!options->command && !*program)
        return FAIL(error, "Name the program to profile, as in --application=./app.",
                    "请指定要分析的程序，例如 --application=./app。");
    if (options->launch_count < 1 || options->skipped_launches < 0)
        return FAIL(error, "--launch-count starts at 1, and --launch-skip-before-match at 0.",
                    "--launch-count 最小为 1，--launch-skip-before-match 最小为 0。");
    if (!options->command)
        options->command = g_strdupv(program);
    return 0;
}

void options_clear(struct options *options)
{
    g_strfreev(options->command);
    g_free(options->output);
    g_free(options->kernel_names);
}
