#include "worker/diagnostics.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_LIMIT_BYTES = 4096,
    LIMIT_PER_SEVERITY = 20,
};

/* How a line of the learner's is tied to an error. The closest tie gives the error its place. */
enum tie {
    TIE_NONE,
    TIE_INCLUDED,     /* It includes the header that holds the error. */
    TIE_NOTED,        /* A note on the error mentions it. */
    TIE_INSTANTIATED, /* It uses the template that holds the error. */
    TIE_EXPANDED,     /* It uses the macro that holds the error. */
    TIE_DIRECT,
};

struct place {
    enum tie tie;
    const struct source *source;
    int line;
};

struct parser {
    const GPtrArray *sources;
    GPtrArray *diagnostics;
    int counts[2];        /* Warnings and errors kept. */
    struct place context; /* g++ states this before an error, and only when it changes. */
    char *error_text;     /* The error whose notes are still coming. */
    char *error_chinese;
    struct place error_place;
};

/* What a rule's pattern captured. */
struct line {
    struct place place;
    const char *text;
};

static void diagnostic_free(void *pointer)
{
    struct diagnostic *diagnostic = pointer;
    g_free(diagnostic->text);
    g_free(diagnostic->chinese);
    g_free(diagnostic);
}

/* A kernel is compiled once for each type, so most diagnostics come several times. */
static void keep(struct parser *parser, bool is_error, struct place place, const char *text,
                 const char *chinese)
{
    for (guint i = 0; i < parser->diagnostics->len; i++) {
        const struct diagnostic *kept = parser->diagnostics->pdata[i];
        if (kept->source == place.source && kept->line == place.line && !strcmp(kept->text, text))
            return;
    }
    if (parser->counts[is_error]++ >= LIMIT_PER_SEVERITY)
        return;
    struct diagnostic *diagnostic = g_new(struct diagnostic, 1);
    *diagnostic =
        (struct diagnostic){is_error, place.source, place.line, g_strdup(text), g_strdup(chinese)};
    g_ptr_array_add(parser->diagnostics, diagnostic);
}

static void close_error(struct parser *parser)
{
    if (parser->error_text)
        keep(parser, true, parser->error_place, parser->error_text, parser->error_chinese);
    g_clear_pointer(&parser->error_text, g_free);
    g_clear_pointer(&parser->error_chinese, g_free);
}

/* Compilers list frames from the inside out, so the first of equals is kept. */
static void prefer(struct place *kept, struct place offered)
{
    if (offered.source && offered.tie > kept->tie)
        *kept = offered;
}

static void on_error(struct parser *parser, struct line line)
{
    close_error(parser);
    parser->error_text = g_strdup(line.text);
    parser->error_place = parser->context;
    prefer(&parser->error_place, line.place);
    if (line.place.source)
        parser->context = (struct place){0};
}

static void on_link_error(struct parser *parser, struct line line)
{
    parser->context = (struct place){0};
    on_error(parser, line);
}

static void on_warning(struct parser *parser, struct line line)
{
    close_error(parser);
    if (line.place.source)
        keep(parser, false, line.place, line.text, NULL);
}

static void on_note(struct parser *parser, struct line line)
{
    prefer(&parser->error_place, line.place);
}

static void on_translation(struct parser *parser, struct line line)
{
    if (!parser->error_chinese)
        parser->error_chinese = g_strdup(line.text);
}

static void on_context(struct parser *parser, struct line line)
{
    prefer(&parser->context, line.place);
}

static void on_new_context(struct parser *parser, struct line line)
{
    if (parser->context.tie > TIE_INCLUDED || line.place.tie == TIE_INCLUDED)
        parser->context = (struct place){0};
    on_context(parser, line);
}

static void on_summary(struct parser *parser, struct line line G_GNUC_UNUSED)
{
    close_error(parser);
    parser->context = (struct place){0};
}

#define PLACE "(?<file>[^:]+):(?<line>\\d+)(?::\\d+)?"
#define HAN_CHARACTER "[\\xe4-\\xe9][\\x80-\\xbf]{2}"
#define LINK_FAULT "(?:error: )?(?<text>(?:undefined reference to|multiple definition of) [^;]+)"

/* The first pattern that matches a line says what it is. */
static const struct {
    const char *pattern;
    enum tie tie;
    void (*handle)(struct parser *parser, struct line line);
} RULES[] = {
    {"^(?:collect2|clang[^:]*|g?make[^:]*): |^\\d+ .* generated\\.$", TIE_NONE, on_summary},
    {"^\\s*\\d* \\|", TIE_NONE, NULL}, /* g++ quotes the source like this. */
    {"^(?:\\S*ld[.\\w]*: )?(?:\\S+\\.o:)?" PLACE ": " LINK_FAULT, TIE_DIRECT, on_link_error},
    {"^(?:\\S*ld[.\\w]*: )?(?:\\S+\\.o:)?(?<file>[^:]+):.*? " LINK_FAULT, TIE_DIRECT,
     on_link_error},
    {"^" PLACE ": (?:fatal )?error: (?<text>.*)", TIE_DIRECT, on_error},
    {"^" PLACE ": warning: (?<text>.*)", TIE_DIRECT, on_warning},
    {"^" PLACE ": note: in expansion of macro", TIE_EXPANDED, on_note},
    {"^" PLACE ": note: (?:in |while ).* here$", TIE_INSTANTIATED, on_note},
    {"^[^:]+[:\\d]+ note: (?<text>[^']*" HAN_CHARACTER ".*)", TIE_NONE, on_translation},
    {"^" PLACE ": note: ", TIE_NOTED, on_note},
    {"^" PLACE ":   \\w", TIE_INSTANTIATED, on_context},
    {"^\\s+inlined from .* at " PLACE, TIE_INSTANTIATED, on_context},
    {"^In file included from " PLACE, TIE_INCLUDED, on_new_context},
    {"^\\s+from " PLACE, TIE_INCLUDED, on_context},
    {"^(?:[^:]+: )?(?:In \\w|At global scope)", TIE_NONE, on_new_context},
    {"^>>> referenced by .*\\(" PLACE "\\)", TIE_DIRECT, on_note},
    {"^>>> referenced by " PLACE, TIE_DIRECT, on_note},
    {"^(?<file>[^:]+): (?:fatal )?error: (?<text>.*)", TIE_DIRECT, on_link_error},
};

static void read_line(struct parser *parser, const GPtrArray *patterns, const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(patterns->pdata[i], text, 0, &match))
            continue;
        g_autofree char *file = g_match_info_fetch_named(match, "file");
        g_autofree char *number = g_match_info_fetch_named(match, "line");
        g_autofree char *said = g_match_info_fetch_named(match, "text");
        struct place place = {
            .tie = RULES[i].tie,
            .source = file ? sources_find(parser->sources, file) : NULL,
            .line = number ? (int)MIN(strtoul(number, NULL, 10), G_MAXINT) : 0,
        };
        if (RULES[i].handle)
            RULES[i].handle(parser, (struct line){place, said});
        return;
    }
}

/* Quotes differ by locale and by tool. */
static char *plain_line(const char *start, size_t length)
{
    GString *line = g_string_new_len(start, (gssize)MIN(length, LINE_LIMIT_BYTES));
    g_string_replace(line, "‘", "'", 0);
    g_string_replace(line, "’", "'", 0);
    g_string_replace(line, "`", "'", 0);
    return g_strchomp(g_string_free(line, false));
}

GPtrArray *diagnostics_parse(const char *output, const GPtrArray *sources)
{
    struct parser parser = {
        .sources = sources,
        .diagnostics = g_ptr_array_new_with_free_func(diagnostic_free),
    };
    if (!*output)
        return parser.diagnostics;
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
        g_ptr_array_add(patterns, g_regex_new(RULES[i].pattern, G_REGEX_RAW, 0, NULL));
    while (*output && parser.counts[true] < LIMIT_PER_SEVERITY) {
        size_t length = strcspn(output, "\n");
        g_autofree char *line = plain_line(output, length);
        read_line(&parser, patterns, line);
        output += length + strspn(output + length, "\n");
    }
    close_error(&parser);
    return parser.diagnostics;
}

/* The first group of a pattern is what the error is about. */
static const struct phrase {
    const char *pattern;
    const char *chinese;
    bool names_unknown;
} PHRASES[] = {
    {"^'([^']+)' (?:was not|has not been) declared", "“\\1”未声明", true},
    {"^use of undeclared identifier '([^']+)'", "“\\1”未声明", true},
    {"^'([^']+)' (?:in .* )?does not name a", "“\\1”不是已知的类型", true},
    {"^(?:unknown type name|no (?:template|type) named) '([^']+)'", "“\\1”不是已知的类型", true},
    {"^'([^']+)' is not a (?:member of|namespace-name)", "找不到“\\1”", true},
    {"no member named '([^']+)'", "没有名为“\\1”的成员", true},
    {"^(\\S+): No such file or directory", "找不到头文件 \\1", true},
    {"^'([^']+)' file not found", "找不到头文件 \\1", true},
    {"^undefined (?:reference to '|symbol: )([\\w:]+)", "“\\1”只有声明，没有定义", true},
    {"^multiple definition of '([^']+)'", "“\\1”被重复定义", false},
    {"^(?:redefinition|redeclaration) of '([^']+)'", "“\\1”被重复定义", false},
    {"^expected ('.'(?: or '.')*)", "缺少 \\1", false},
    {"^no matching (?:member )?function for call to '([^'(]+)", "调用“\\1”的参数个数或类型不符",
     false},
    {"^too (?:few|many) arguments", "参数个数不符", false},
    {"^(?:cannot convert|invalid conversion|no viable conversion)", "类型无法转换", false},
    {"^static.assert(?:ion)? failed", "编译期检查未通过", false},
    {"^(?:stray|unexpected character|extended character)", "含有非法字符，请检查是否用了中文标点",
     false},
};

static const struct phrase *match_phrase(const char *text, GMatchInfo **match)
{
    for (size_t i = 0; i < G_N_ELEMENTS(PHRASES); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(PHRASES[i].pattern, G_REGEX_RAW, 0, NULL);
        if (g_regex_match(pattern, text, 0, match))
            return &PHRASES[i];
        g_clear_pointer(match, g_match_info_unref);
    }
    return NULL;
}

char *diagnostic_unknown_name(const struct diagnostic *diagnostic)
{
    g_autoptr(GMatchInfo) match = NULL;
    const struct phrase *phrase = match_phrase(diagnostic->text, &match);
    if (!phrase || !phrase->names_unknown)
        return NULL;
    g_autofree char *qualified = g_match_info_fetch(match, 1);
    const char *colon = strrchr(qualified, ':');
    return g_strdup(colon ? colon + 1 : qualified);
}

void diagnostic_message(const struct diagnostic *diagnostic, struct message *message)
{
    g_autoptr(GMatchInfo) match = NULL;
    const struct phrase *phrase = match_phrase(diagnostic->text, &match);
    g_autofree char *chinese = phrase ? g_match_info_expand_references(match, phrase->chinese, NULL)
                                      : g_strdup(diagnostic->is_error ? "编译错误" : "编译警告");
    message_format(message->en, "%s", diagnostic->text);
    if (diagnostic->chinese)
        message_format(message->zh, "%s", diagnostic->chinese);
    else
        message_format(message->zh, "%s（%s）", chinese, diagnostic->text);
}
