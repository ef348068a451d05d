#include "kernels/toolkit/builder/kernel_sources.h"

#include <string.h>

#include "kernels/toolkit/source/files.h"
#include "kernels/toolkit/source/launch_syntax.h"
#include "kernels/toolkit/source/tokenizer.h"

#define REWRITTEN_ROOT BUILD_FOLDER "/rewritten"

/* Maps the path of each file under op_kernel to its text. */
static GHashTable *read_sources(struct message *error)
{
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(FTS) walk = fts_open((char *[]){"op_kernel", NULL}, FTS_LOGICAL, NULL);
    if (!walk) {
        message_set_errno(error, "cannot read op_kernel");
        return NULL;
    }
    for (const FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info != FTS_F)
            continue;
        char *text = file_read(entry->fts_path, error);
        if (!text)
            return NULL;
        g_hash_table_insert(texts, g_strdup(entry->fts_path), text);
    }
    return g_steal_pointer(&texts);
}

/* Every file is copied, so that the copies include each other. #line gives them their own names. */
static int write_copies(GHashTable *texts, struct message *error)
{
    GHashTableIter iterator;
    void *path, *text;
    for (g_hash_table_iter_init(&iterator, texts);
         g_hash_table_iter_next(&iterator, &path, &text);) {
        g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
        g_autofree char *quoted = g_strescape(whole_path, NULL);
        g_autofree char *copy =
            g_strdup_printf("#line 1 \"%s\"\n%s", quoted, text_skip_byte_order_mark(text));
        g_autofree char *copy_path = g_build_filename(REWRITTEN_ROOT, path, NULL);
        if (file_write(copy_path, copy, 0666, error) < 0)
            return -1;
    }
    return 0;
}

/*
 * Projects were published as built although the launch function under this guard, left over from a
 * direct-call project, does not compile. So the vendor's framework build must skip it too.
 */
static char *rewrite_launches(const char *text)
{
    g_autofree char *rewritten = launch_syntax_rewrite(text);
    if (!rewritten)
        return NULL;
    g_autoptr(GRegex) guard = g_regex_new(
        "#[ \\t]*ifndef[ \\t]+(?:__CCE_KT_TEST__|ASCENDC_CPU_DEBUG)\\b(?=[^#]*npupool::KernelLaunch)",
        G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(guard, rewritten, -1, 0, "#if 0", 0, NULL);
}

int kernel_sources_prepare(struct kernel_sources *sources, struct message *error)
{
    g_autoptr(GHashTable) texts = read_sources(error);
    if (!texts)
        return -1;
    *sources = (struct kernel_sources){0};
    GHashTableIter iterator;
    void *text;
    for (g_hash_table_iter_init(&iterator, texts);
         g_hash_table_iter_next(&iterator, NULL, &text);) {
        /* A macro can paste these names together, and a path can lead out of the folder. */
        sources->may_depend_on_types |= g_regex_match_simple(
            "DTYPE|FORMAT|#\\s*include\\s*(?:[^\"<\\s]|./|.*\\.\\.)", text, G_REGEX_RAW, 0);
        char *rewritten = rewrite_launches(text);
        if (rewritten)
            g_hash_table_iter_replace(&iterator, rewritten);
        sources->are_rewritten |= rewritten != NULL;
    }
    return sources->are_rewritten ? write_copies(texts, error) : 0;
}

char *kernel_sources_path(const struct kernel_sources *sources, const char *path)
{
    return g_build_filename(sources->are_rewritten ? REWRITTEN_ROOT : "", path, NULL);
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
