#include "kernels/toolkit/builder/kernel_sources.h"

#include "kernels/toolkit/source/files.h"
#include "kernels/toolkit/source/tokenizer.h"

int kernel_sources_may_depend_on_types(struct message *error)
{
    g_autoptr(FTS) walk = fts_open((char *[]){"op_kernel", NULL}, FTS_LOGICAL, NULL);
    if (!walk)
        return FAIL_ERRNO(error, "cannot read op_kernel");
    for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        g_autofree char *text =
            entry->fts_info == FTS_F ? file_read(entry->fts_path, error) : g_strdup("");
        if (!text)
            return -1;
        /* A macro can paste these names together, and a path can lead out of the folder. */
        if (g_regex_match_simple("DTYPE|FORMAT|#\\s*include\\s*(?:[^\"<\\s]|./|.*\\.\\.)", text,
                                 G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

struct kernel_outline kernel_sources_outline(const char *text, const char *function)
{
    g_autoptr(GArray) tokens = tokenize(text);
    int own_line = 0, first_kernel_line = 0;
    bool in_kernel_head = false, in_template_head = false, is_template = false,
         names_struct = false;
    for (gssize i = 0; i < tokens->len; i++) {
        int line = g_array_index(tokens, struct token, i).line;
        bool ends_head = token_is(tokens, i, "{") || token_is(tokens, i, ";");
        in_kernel_head = token_is(tokens, i, "__global__") || (in_kernel_head && !ends_head);
        in_template_head = token_is(tokens, i, "template") || (in_template_head && !ends_head);
        names_struct |= token_is(tokens, i, "REGISTER_TILING_DEFAULT");
        if (in_kernel_head && first_kernel_line == 0)
            first_kernel_line = line;
        if (in_kernel_head && token_is(tokens, i, function)) {
            own_line = own_line ?: line;
            is_template |= in_template_head;
        }
    }
    return (struct kernel_outline){own_line ?: MAX(first_kernel_line, 1), own_line && !is_template,
                                   names_struct};
}
