#include "worker/source/compile_options.h"

#include <stdbool.h>
#include <string.h>

#include "worker/source/code.h"

static const char COMMENT[] = "#\\[\\[(?s:.*?)(?:\\]\\]|\\z)|#[^\\n]*";
static const char COMMAND[] = "\\b(\\w++)[ \\t]*+\\(([^()]*+)";
static const char PLAIN_WORD[] = "^[\\w=+.,:/-]+\\z";

struct carrier {
    const char *project_folder;
    GString *commands;
    GString *dropped;
    int depth;     /* Of if() blocks. */
    bool in_debug; /* The outermost one is the template's, for Debug builds. */
};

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

/* The newer command differs only by the `skipped` target that leads its arguments. */
static void carry_command(struct carrier *carrier, const char *arguments, int skipped)
{
    g_auto(GStrv) words = g_strsplit_set(arguments, " \t\r\n\";", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    bool in_options = false;
    for (char **word = words; *word; word++) {
        if (!**word || skipped-- > 0)
            continue;
        g_autofree char *resolved = resolve_paths(*word, carrier->project_folder);
        if (carrier->depth == 0 && g_regex_match_simple(PLAIN_WORD, resolved, G_REGEX_RAW, 0))
            g_string_append_printf(kept, " %s", resolved);
        else if (in_options)
            g_string_append_printf(carrier->dropped, " %s", *word);
        in_options = in_options || strcmp(*word, "OPTIONS") == 0;
    }
    if (g_regex_match_simple("\\S OPTIONS \\S", kept->str, G_REGEX_RAW, 0))
        g_string_append_printf(carrier->commands, "add_ops_compile_options(%s)\n", kept->str + 1);
}

static void read_command(struct carrier *carrier, const char *name, const char *arguments)
{
    if (g_ascii_strcasecmp(name, "if") == 0 && carrier->depth++ == 0)
        carrier->in_debug = strstr(arguments, "Debug") != NULL;
    else if (g_ascii_strcasecmp(name, "endif") == 0 && carrier->depth > 0)
        carrier->depth--;
    else if (g_ascii_strcasecmp(name, "else") == 0 && carrier->depth == 1)
        carrier->in_debug = false;
    else if (carrier->depth > 0 && carrier->in_debug)
        return;
    else if (g_ascii_strcasecmp(name, "add_ops_compile_options") == 0)
        carry_command(carrier, arguments, 0);
    else if (g_ascii_strcasecmp(name, "npu_op_kernel_options") == 0)
        carry_command(carrier, arguments, 1);
}

char *compile_options_carry(const char *cmake, const char *project_folder, GString *dropped)
{
    struct carrier carrier = {
        .project_folder = project_folder, .commands = g_string_new(NULL), .dropped = dropped};
    g_autoptr(GRegex) comment = g_regex_new(COMMENT, G_REGEX_RAW, 0, NULL);
    g_autofree char *code = g_regex_replace_literal(comment, cmake, -1, 0, " ", 0, NULL);
    g_autoptr(GMatchInfo) match = code_search(COMMAND, code ? code : "");
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *arguments = g_match_info_fetch(match, 2);
        read_command(&carrier, name, arguments);
    }
    return g_string_free(carrier.commands, false);
}
