#include "worker/source/runs.h"

#include <string.h>

#include "worker/source/code.h"

enum {
    RUN_TOKENS = 16,
    HASH_BITS = 48, /* A JSON number holds them exactly. */
};

/* What can be added or left out without a change of meaning is skipped. */
static const char TOKEN[] =
    "(?:\\b(?:AscendC\\s*::|this\\s*->|(?:const|constexpr|inline|static|__aicore__|__gm__)\\b)|[{}])(*SKIP)(*FAIL)|"
    "\"(?:[^\"\\\\\\n]|\\\\.)*+\"|\\d[\\w.]*+|\\w++|[!-~]";
static const char *const KEYWORDS[] = {"for", "if", "else", "while", "return", NULL};

struct token {
    char *text;
    int line;
};

static void token_clear(void *token)
{
    g_free(((struct token *)token)->text);
}

static GArray *read_tokens(const char *text)
{
    GArray *tokens = g_array_new(false, false, sizeof(struct token));
    g_array_set_clear_func(tokens, token_clear);
    g_autofree char *code = code_without_comments(text);
    g_autoptr(GMatchInfo) match = code_search(TOKEN, code);
    for (int line = 1, passed = 0, start; g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, NULL);
        for (; passed < start; passed++)
            line += text[passed] == '\n';
        struct token token = {g_match_info_fetch(match, 0), line};
        g_array_append_val(tokens, token);
    }
    return tokens;
}

static bool is_word(const char *text)
{
    return g_ascii_isalpha(text[0]) || text[0] == '_';
}

/* A name that follows a type is the learner's own, and can be changed at will. */
static GHashTable *find_declared_names(const GArray *tokens)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 1; i < tokens->len; i++) {
        const char *before = g_array_index(tokens, struct token, i - 1).text;
        if ((is_word(before) && !g_strv_contains(KEYWORDS, before)) || strchr(">&*", before[0]))
            g_hash_table_add(names, g_array_index(tokens, struct token, i).text);
    }
    return names;
}

/* Of the words, only the API's calls and the flow of control tell one solution from another. */
static const char *generalise(const GArray *tokens, guint index, GHashTable *declared)
{
    const char *text = g_array_index(tokens, struct token, index).text;
    if (g_ascii_isdigit(text[0]) || text[0] == '"')
        return "value";
    if (!is_word(text) || g_strv_contains(KEYWORDS, text))
        return text;
    bool is_called = index + 1 < tokens->len &&
                     strchr("(<", g_array_index(tokens, struct token, index + 1).text[0]);
    return is_called && g_ascii_isupper(text[0]) && !g_hash_table_contains(declared, text)
               ? text
               : "value";
}

GArray *runs_hash(const char *text)
{
    static const guint64 MULTIPLIER = 0x9E3779B97F4A7C15;
    g_autoptr(GArray) tokens = read_tokens(text);
    g_autoptr(GHashTable) declared = find_declared_names(tokens);
    g_autofree guint *codes = g_new(guint, tokens->len);
    for (guint i = 0; i < tokens->len; i++)
        codes[i] = g_str_hash(generalise(tokens, i, declared));
    GArray *runs = g_array_new(false, false, sizeof(struct source_mark));
    for (guint first = 0; first + RUN_TOKENS <= tokens->len; first++) {
        guint64 hash = 0;
        for (guint i = first; i < first + RUN_TOKENS; i++)
            hash = (hash + codes[i]) * MULTIPLIER;
        struct source_mark run = {(gint64)(hash >> (64 - HASH_BITS)),
                                  g_array_index(tokens, struct token, first).line,
                                  g_array_index(tokens, struct token, first + RUN_TOKENS - 1).line};
        g_array_append_val(runs, run);
    }
    return runs;
}

GHashTable *run_set_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

bool run_set_add(GHashTable *set, int64_t hash)
{
    return g_hash_table_add(set, g_memdup2(&hash, sizeof hash));
}
