#include "common/project/kernel_options.h"

#include <string.h>

/* Nothing needs to be closed, so no text is scanned twice. */
#define QUOTED "\"(?:[^\"\\\\]|\\\\.)*+\"?"
static const char COMMENT[] = "(" QUOTED "|\\\\.)|#\\[\\[.*?(?:\\]\\]|\\z)|#[^\\n]*";
static const char COMMAND[] = "\\b(\\w++)[ \\t]*+\\(((?:" QUOTED "|\\\\.|\\((?2)\\)?|[^()])*+)";

struct reader {
    const char *project_folder;
    GPtrArray *calls;
    int depth;     /* Of if() blocks. */
    bool in_debug; /* The outermost one is for Debug builds. */
};

static void options_free(void *pointer)
{
    struct kernel_options *options = pointer;
    text_list_clear(&options->operators);
    text_list_clear(&options->compute_units);
    text_list_clear(&options->flags);
    text_list_clear(&options->folders);
    text_list_clear(&options->files);
    g_free(options);
}

static struct text_list *list_after(struct kernel_options *options, const char *keyword)
{
    const struct {
        const char *keyword;
        struct text_list *list;
    } lists[] = {
        {"OP_TYPE", &options->operators}, {"COMPUTE_UNIT", &options->compute_units},
        {"OPTIONS", &options->flags},     {"KERNEL_DIR", &options->folders},
        {"KERNEL_FILE", &options->files},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (g_str_equal(keyword, lists[i].keyword))
            return lists[i].list;
    return NULL;
}

static char *resolve_paths(const char *word, const char *project_folder)
{
    g_autofree char *kernel_folder = g_build_filename(project_folder, "op_kernel", NULL);
    GString *text = g_string_new(word);
    g_string_replace(text, "${CMAKE_CURRENT_SOURCE_DIR}", kernel_folder, 0);
    g_string_replace(text, "${CMAKE_CURRENT_LIST_DIR}", kernel_folder, 0);
    g_string_replace(text, "${CMAKE_SOURCE_DIR}", project_folder, 0);
    g_string_replace(text, "${PROJECT_SOURCE_DIR}", project_folder, 0);
    return g_string_free(text, false);
}

/* The newer commands start with a target, which says nothing here. */
static void add_call(struct reader *reader, char *arguments, bool has_target)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(g_strdelimit(arguments, "\r\n;", ' '), NULL, &words, NULL))
        words = g_strsplit_set(arguments, " \t", 0);
    struct kernel_options *options = g_new0(struct kernel_options, 1);
    options->is_conditional = reader->depth > 0;
    options->is_for_debugging = reader->depth > 0 && reader->in_debug;
    struct text_list *list = has_target ? NULL : &options->operators;
    for (char **word = words; *word; word++) {
        if (list_after(options, *word))
            list = list_after(options, *word);
        else if (**word && !list)
            list = &options->operators;
        else if (**word)
            LIST_ADD(*list, resolve_paths(*word, reader->project_folder));
    }
    g_ptr_array_add(reader->calls, options);
}

static void read_command(struct reader *reader, const char *name, char *arguments)
{
    if (g_str_equal(name, "if") && reader->depth++ == 0)
        reader->in_debug = strstr(arguments, "Debug") != NULL;
    else if (g_str_equal(name, "endif") && reader->depth > 0)
        reader->depth--;
    else if (g_str_equal(name, "else") && reader->depth == 1)
        reader->in_debug = false;
    else if (g_str_equal(name, "add_ops_compile_options"))
        add_call(reader, arguments, false);
    else if (g_str_equal(name, "npu_op_kernel_options") ||
             g_str_equal(name, "npu_op_kernel_sources"))
        add_call(reader, arguments, true);
}

GPtrArray *kernel_options_read(const char *cmake, const char *project_folder)
{
    struct reader reader = {.project_folder = project_folder,
                            .calls = g_ptr_array_new_with_free_func(options_free)};
    g_autoptr(GRegex) comment = g_regex_new(COMMENT, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GRegex) command = g_regex_new(COMMAND, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *code = g_regex_replace(comment, cmake, -1, 0, "\\1", 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(command, code ?: "", 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *written = g_match_info_fetch(match, 1);
        g_autofree char *name = g_ascii_strdown(written, -1);
        g_autofree char *arguments = g_match_info_fetch(match, 2);
        read_command(&reader, name, arguments);
    }
    return reader.calls;
}
