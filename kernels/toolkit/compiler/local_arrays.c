#include "kernels/toolkit/compiler/local_arrays.h"

#include <glib.h>

/* The groups are the element type, and the names with their sizes. */
#define ARRAY "\\w+(?:\\s*\\[[^\\]]+\\])+"
static const char DECLARATION[] =
    "\\b__ubuf__(?: +([\\w: ]+?) +(" ARRAY "(?:\\s*,\\s*" ARRAY ")*) *;|\\b)";
static const char DECLARATOR[] = "(\\w+)((?:\\s*\\[[^\\]]+\\])+)(\\s*),?";

static gboolean rewrite_declaration(const GMatchInfo *match, GString *output,
                                    G_GNUC_UNUSED void *unused)
{
    g_autofree char *type = g_match_info_fetch(match, 1);
    g_autofree char *declarators = g_match_info_fetch(match, 2);
    if (!declarators || !*declarators)
        return FALSE;
    g_autofree char *replacement = g_strdup_printf(
        "::npupool::LocalArray<%s\\2> npupool_\\1{}; auto &\\1 = npupool_\\1.get();\\3", type);
    g_autoptr(GRegex) declarator = g_regex_new(DECLARATOR, G_REGEX_RAW, 0, NULL);
    g_autofree char *code = g_regex_replace(declarator, declarators, -1, 0, replacement, 0, NULL);
    g_string_append(output, code);
    return FALSE;
}

char *local_arrays_rewrite(const char *text)
{
    g_autoptr(GRegex) declaration = g_regex_new(DECLARATION, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(declaration, text, -1, 0, 0, rewrite_declaration, NULL, NULL);
}
