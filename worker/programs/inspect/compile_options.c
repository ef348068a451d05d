#include "worker/programs/inspect/compile_options.h"

#include "common/project/kernel_options.h"

/* Appends those that can mean nothing but themselves to CMake or a shell, and returns how many. */
static int append_plain(GString *command, const char *keyword, struct text_list words,
                        GString *dropped)
{
    int count = 0;
    FOR_EACH (word, words) {
        if (g_regex_match_simple("^[\\w =+.,:/-]+\\z", word, G_REGEX_RAW, 0))
            g_string_append_printf(command, "%s %s", count++ ? "" : keyword, word);
        else if (dropped)
            g_string_append_printf(dropped, " %s", word);
    }
    return count;
}

char *compile_options_carry(const char *cmake, const char *project_folder, GString *dropped)
{
    GString *commands = g_string_new(NULL);
    g_autoptr(GPtrArray) calls = kernel_options_read(cmake, project_folder);
    for (guint i = 0; i < calls->len; i++) {
        const struct kernel_options *call = calls->pdata[i];
        g_autoptr(GString) kept = g_string_new(NULL);
        if (call->is_for_debugging)
            continue;
        if (call->is_conditional || !append_plain(kept, "", call->operators, NULL)) {
            FOR_EACH (flag, call->flags)
                g_string_append_printf(dropped, " %s", flag);
            continue;
        }
        append_plain(kept, " COMPUTE_UNIT", call->compute_units, NULL);
        if (append_plain(kept, " OPTIONS", call->flags, dropped))
            g_string_append_printf(commands, "add_ops_compile_options(%s)\n", kept->str + 1);
    }
    return g_string_free(commands, false);
}
