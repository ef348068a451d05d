/* Reads the calls in the file without running it, so one inside an `if` counts too. */
#include "kernels/toolkit/builder/kernel_options.h"

#include <string.h>

#include "kernels/toolkit/source/files.h"

#define OPTIONS_CALL                                                                               \
    "^[ \\t]*(add_ops_compile_options|npu_op_kernel_options|npu_op_kernel_sources)\\s*\\(((?:\"[^\"]*\"|#.*|[^)])*+)\\)"

static const char *const KEYWORDS[] = {"OP_TYPE",    "COMPUTE_UNIT", "OPTIONS",
                                       "KERNEL_DIR", "KERNEL_FILE",  NULL};

/* Returns the words between a keyword and the next one, which stay the caller's. */
static GPtrArray *words_after(char **words, const char *keyword)
{
    GPtrArray *section = g_ptr_array_new();
    bool is_inside = false;
    for (; *words; words++) {
        if (g_strv_contains(KEYWORDS, *words))
            is_inside = g_str_equal(*words, keyword);
        else if (is_inside)
            g_ptr_array_add(section, *words);
    }
    return section;
}

static bool applies_to_soc(char **words, const struct soc *soc)
{
    g_autoptr(GPtrArray) units = words_after(words, "COMPUTE_UNIT");
    for (guint i = 0; i < units->len; i++)
        if (soc_matches(soc, units->pdata[i]))
            return true;
    return units->len == 0;
}

/* Other flags would let a project make the compiler run a program of its choice. */
static void take_flags(struct kernel_options *options, char **words)
{
    g_autoptr(GPtrArray) flags = words_after(words, "OPTIONS");
    for (guint i = 0; i < flags->len; i++) {
        const char *flag = flags->pdata[i];
        if (g_str_equal(flag, "--cce-auto-sync") || g_str_has_prefix(flag, "--cce-auto-sync="))
            options->syncs_manually = g_str_has_suffix(flag, "=off");
        if (flag[0] != '-' || !flag[1] || !strchr("DUI", flag[1]))
            continue;
        const char *value = flag[2] || i + 1 == flags->len ? flag + 2 : flags->pdata[++i];
        if (*value && *value != '-')
            g_ptr_array_add(options->flags, g_strdup_printf("%.2s%s", flag, value));
    }
}

static void take_file(struct kernel_options *options, char **words)
{
    g_autoptr(GPtrArray) folder = words_after(words, "KERNEL_DIR");
    g_autoptr(GPtrArray) file = words_after(words, "KERNEL_FILE");
    if (file->len == 0 || options->file)
        return;
    options->file = g_build_filename(folder->len > 0 ? folder->pdata[0] : "", file->pdata[0], NULL);
}

static GStrv split_arguments(const char *arguments)
{
    g_autoptr(GString) text = g_string_new(arguments);
    g_string_replace(text, "${CMAKE_CURRENT_SOURCE_DIR}", "op_kernel", 0);
    g_string_replace(text, "${CMAKE_CURRENT_LIST_DIR}", "op_kernel", 0);
    g_string_replace(text, "${CMAKE_SOURCE_DIR}", ".", 0);
    g_string_replace(text, "${PROJECT_SOURCE_DIR}", ".", 0);
    g_strdelimit(text->str, "\r;", ' ');
    GStrv words = NULL;
    g_shell_parse_argv(text->str, NULL, &words, NULL);
    return words;
}

void kernel_options_read(struct kernel_options *options, const struct soc *soc, const char *op_type)
{
    *options = (struct kernel_options){.flags = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *text = NULL;
    if (!g_file_get_contents("op_kernel/CMakeLists.txt", &text, NULL, NULL))
        return;
    g_autoptr(GRegex) pattern =
        g_regex_new(OPTIONS_CALL, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, text_skip_byte_order_mark(text), 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *arguments = g_match_info_fetch(match, 2);
        g_auto(GStrv) words = split_arguments(arguments);
        const char *const *names = (const char *const *)words;
        if (!words || !applies_to_soc(words, soc) ||
            !(g_strv_contains(names, op_type) || g_strv_contains(names, "ALL")))
            continue;
        take_flags(options, words);
        take_file(options, words);
    }
}

void kernel_options_clear(struct kernel_options *options)
{
    g_clear_pointer(&options->flags, g_ptr_array_unref);
    g_clear_pointer(&options->file, g_free);
}
