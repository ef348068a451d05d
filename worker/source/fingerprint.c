#include "worker/source/fingerprint.h"

#include <string.h>

#include "common/json.h"
#include "worker/source/code.h"

enum {
    /* A copied passage of RUN_TOKENS + WINDOW_RUNS - 1 tokens always gives a mark. */
    RUN_TOKENS = 16,
    WINDOW_RUNS = 4,
    TEXT_LIMIT_BYTES = 256 << 10,
    MARK_LIMIT = 2000,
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

struct run {
    gint64 hash;
    int first_line, last_line;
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

static GArray *hash_runs(const char *text)
{
    static const guint64 MULTIPLIER = 0x9E3779B97F4A7C15;
    g_autoptr(GArray) tokens = read_tokens(text);
    g_autoptr(GHashTable) declared = find_declared_names(tokens);
    g_autofree guint *codes = g_new(guint, tokens->len);
    for (guint i = 0; i < tokens->len; i++)
        codes[i] = g_str_hash(generalise(tokens, i, declared));
    GArray *runs = g_array_new(false, false, sizeof(struct run));
    for (guint first = 0; first + RUN_TOKENS <= tokens->len; first++) {
        guint64 hash = 0;
        for (guint i = first; i < first + RUN_TOKENS; i++)
            hash = (hash + codes[i]) * MULTIPLIER;
        struct run run = {(gint64)(hash >> (64 - HASH_BITS)),
                          g_array_index(tokens, struct token, first).line,
                          g_array_index(tokens, struct token, first + RUN_TOKENS - 1).line};
        g_array_append_val(runs, run);
    }
    return runs;
}

/* Returns false if the hash was there already. */
static bool remember(GHashTable *known, gint64 hash)
{
    return g_hash_table_add(known, g_memdup2(&hash, sizeof hash));
}

static void add_marks(cJSON *marks, int file, const char *text, GHashTable *known)
{
    g_autoptr(GArray) runs = hash_runs(text);
    int room = MARK_LIMIT - cJSON_GetArraySize(marks);
    for (guint first = 0; first + WINDOW_RUNS <= runs->len && room > 0; first++) {
        const struct run *window = &g_array_index(runs, struct run, first);
        const struct run *least = window;
        for (const struct run *run = window; run < window + WINDOW_RUNS; run++)
            least = run->hash < least->hash ? run : least;
        if (!remember(known, least->hash))
            continue;
        const double mark[] = {(double)least->hash, file, least->first_line, least->last_line};
        cJSON_AddItemToArray(marks, cJSON_CreateDoubleArray(mark, G_N_ELEMENTS(mark)));
        room--;
    }
}

static GHashTable *hash_starter(const cJSON *starter)
{
    GHashTable *known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    const cJSON *file;
    cJSON_ArrayForEach (file, starter) {
        g_autoptr(GArray) runs = hash_runs(source_is_wanted(file->string) ? file->valuestring : "");
        for (guint i = 0; i < runs->len; i++)
            remember(known, g_array_index(runs, struct run, i).hash);
    }
    return known;
}

cJSON *fingerprint_make(const GPtrArray *sources, const cJSON *starter)
{
    g_autoptr(GHashTable) known = hash_starter(starter);
    cJSON *fingerprint = cJSON_CreateObject();
    cJSON *files = cJSON_AddObjectToObject(fingerprint, "files");
    cJSON *marks = cJSON_AddArrayToObject(fingerprint, "marks");
    size_t room = TEXT_LIMIT_BYTES;
    /* The kernel comes first, since the limits may leave no room for the rest. */
    for (const char *const *folder = (const char *const[]){"op_kernel/", "op_host/", NULL}; *folder;
         folder++) {
        for (guint i = 0; i < sources->len; i++) {
            const struct source *source = sources->pdata[i];
            if (!g_str_has_prefix(source->path, *folder) || g_bytes_get_size(source->text) > room)
                continue;
            room -= g_bytes_get_size(source->text);
            add_marks(marks, cJSON_GetArraySize(files), source_text(source), known);
            g_autofree char *path = g_utf8_make_valid(source->path, -1);
            json_set_text(files, path, source_text(source));
        }
    }
    return fingerprint;
}
