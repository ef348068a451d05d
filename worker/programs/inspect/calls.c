#include "worker/programs/inspect/calls.h"

#include <string.h>

#include "worker/source/code.h"

enum {
    CALL_LIMIT = 50000,
};

/* No problem can forbid a longer name. */
#define NAME "([A-Za-z]\\w{0,63}+)"

static const char MACRO[] = "#\\s*+define\\s++" NAME "\\b";
static const char FUNCTION[] = "\\b(?!(?:return|else|do)\\b)\\w++[\\s*&]++(?=" NAME "\\s*+\\()";
/* Strings are matched only to be skipped. */
static const char CALL[] = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"(*SKIP)(*FAIL)|"
                           "(?<![\\w.>:])((?:::)?AscendC\\s*+::\\s*+)?" NAME "\\s*+[(<]";

static void add_names(GHashTable *names, const char *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = code_search(pattern, text);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(names, g_match_info_fetch(match, 1));
}

/* Returns the stretches of code that lead to a `{` and end in parameters, with `;` after each. */
static char *keep_function_heads(const char *code)
{
    GString *heads = g_string_new(NULL);
    for (const char *start = code, *end; (end = strpbrk(start, ";{}")); start = end + 1) {
        const char *last = end;
        while (last > start && (g_ascii_isalnum(last[-1]) || strchr("_ \t\n\v\f\r", last[-1])))
            last--;
        if (*end == '{' && last > start && last[-1] == ')')
            g_string_append_c(g_string_append_len(heads, start, last - start), ';');
    }
    return g_string_free(heads, false);
}

static void add_calls(struct source_call_list *calls, const struct source *source, const char *code,
                      GHashTable *own, GHashTable *listed)
{
    g_autoptr(GMatchInfo) match = code_search(CALL, code);
    const char *text = source_text(source);
    for (int line = 1, passed = 0, start;
         g_match_info_matches(match) && g_hash_table_size(listed) <= CALL_LIMIT;
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
        for (; passed < start; passed++)
            line += text[passed] == '\n';
        g_autofree char *qualifier = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        if ((*qualifier || !g_hash_table_contains(own, name)) &&
            g_hash_table_add(listed, g_strdup(name)))
            LIST_ADD(*calls, source_call_copy(&(struct source_call){name, line}));
    }
}

void calls_list(const GPtrArray *sources, struct inspection *inspection)
{
    /* A function or macro of the learner's may have a built-in's name, as the method `Sinh` often
     * does. */
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) codes = g_new0(char *, sources->len + 1);
    for (guint i = 0; i < sources->len; i++) {
        codes[i] = code_without_comments(source_text(sources->pdata[i]));
        g_autofree char *heads = keep_function_heads(codes[i]);
        add_names(own, FUNCTION, heads);
        add_names(own, MACRO, codes[i]);
    }
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < sources->len; i++)
        if (!source_is_host(sources->pdata[i]))
            add_calls(&inspection->sources.items[i]->calls, sources->pdata[i], codes[i], own,
                      listed);
    inspection->has_more_calls = g_hash_table_size(listed) > CALL_LIMIT;
}
