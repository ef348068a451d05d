#include "worker/findings/diagnostics.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_LIMIT_BYTES = 4096,
    NOTES_LIMIT_BYTES = 16 << 10,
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
    int line, column;
};

struct parser {
    const GPtrArray *sources;
    GPtrArray *diagnostics;
    int counts[2];        /* Warnings and errors kept. */
    struct place context; /* g++ states this before an error, and only when it changes. */
    bool follows_include; /* The last line was "In file included from". */
    char *error_text;     /* The error whose notes are still coming. */
    char *error_chinese;
    GString *error_notes;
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
    g_free(diagnostic->notes);
    g_free(diagnostic->code);
    g_free(diagnostic->chinese);
    g_free(diagnostic);
}

/*
 * A kernel is compiled for each type and each kind of core, so most diagnostics come several times,
 * with other types in their text. And the first error at a spot sets off the others there.
 */
static bool is_repeat(const struct diagnostic *kept, bool is_error, struct place place,
                      const char *text)
{
    if (kept->source != place.source || kept->line != place.line)
        return false;
    bool is_at_same_spot = place.source && place.column > 0 && kept->column == place.column;
    return g_str_equal(kept->text, text) || (is_at_same_spot && (kept->is_error || !is_error));
}

/* npu-cc tells only after clang's error that the call is one which CANN has. */
static bool is_explained_by(const struct diagnostic *kept, struct place place, const char *text)
{
    return g_str_has_prefix(text, DIAGNOSTIC_UNSUPPORTED) && kept->source == place.source &&
           kept->line == place.line && kept->is_error && strstr(kept->text, " call");
}

static void keep(struct parser *parser, bool is_error, struct place place, const char *text)
{
    for (guint i = 0; i < parser->diagnostics->len; i++) {
        struct diagnostic *kept = parser->diagnostics->pdata[i];
        if (is_explained_by(kept, place, text)) {
            g_free(kept->text);
            kept->text = g_strdup(text);
        }
        if (is_repeat(kept, is_error, place, text))
            return;
    }
    if (parser->counts[is_error]++ >= LIMIT_PER_SEVERITY)
        return;
    struct diagnostic *diagnostic = g_new(struct diagnostic, 1);
    *diagnostic = (struct diagnostic){
        .is_error = is_error,
        .source = place.source,
        .line = place.line,
        .column = place.column,
        .text = g_strdup(text),
        .notes = g_strdup(parser->error_notes->str),
        .code = (place.source ? source_line(place.source, place.line) : NULL) ?: g_strdup(""),
        .chinese = g_strdup(parser->error_chinese),
    };
    g_ptr_array_add(parser->diagnostics, diagnostic);
}

static void close_error(struct parser *parser)
{
    if (parser->error_text)
        keep(parser, true, parser->error_place, parser->error_text);
    g_clear_pointer(&parser->error_text, g_free);
    g_clear_pointer(&parser->error_chinese, g_free);
    g_string_truncate(parser->error_notes, 0);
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
        keep(parser, false, line.place, line.text);
}

static void on_note(struct parser *parser, struct line line)
{
    prefer(&parser->error_place, line.place);
    if (line.text && parser->error_notes->len < NOTES_LIMIT_BYTES)
        g_string_append_printf(parser->error_notes, "%s\n", line.text);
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

static void on_new_context(struct parser *parser, struct line line G_GNUC_UNUSED)
{
    if (parser->context.tie > TIE_INCLUDED)
        parser->context = (struct place){0};
}

/* clang gives such a line for each level, from the outside in. */
static void on_include(struct parser *parser, struct line line)
{
    if (!parser->follows_include || line.place.source)
        parser->context = (struct place){0};
    on_context(parser, line);
}

static void on_summary(struct parser *parser, struct line line G_GNUC_UNUSED)
{
    close_error(parser);
    parser->context = (struct place){0};
}

#define PLACE "(?<file>[^:]+):(?<line>\\d+)(?::(?<column>\\d+))?"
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
    {"^[^:]+[:\\d]+ note: (?<text>[^']*" DIAGNOSTIC_HAN_PATTERN ".*)", TIE_NONE, on_translation},
    {"^" PLACE ": note: (?<text>.*)", TIE_NOTED, on_note},
    {"^" PLACE ":   \\w", TIE_INSTANTIATED, on_context},
    {"^\\s+inlined from .* at " PLACE, TIE_INSTANTIATED, on_context},
    {"^In file included from " PLACE, TIE_INCLUDED, on_include},
    {"^\\s+from " PLACE, TIE_INCLUDED, on_context},
    {"^(?:[^:]+: )?(?:In \\w|At global scope)", TIE_NONE, on_new_context},
    {"^>>> referenced by .*\\(" PLACE "\\)", TIE_DIRECT, on_note},
    {"^>>> referenced by " PLACE, TIE_DIRECT, on_note},
    {"^(?<file>[^:]+): (?:fatal )?error: (?<text>.*)", TIE_DIRECT, on_link_error},
};

static int captured_number(const GMatchInfo *match, const char *name)
{
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return digits ? (int)MIN(strtoul(digits, NULL, 10), G_MAXINT) : 0;
}

static void read_line(struct parser *parser, const GPtrArray *patterns, const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(patterns->pdata[i], text, 0, &match))
            continue;
        g_autofree char *file = g_match_info_fetch_named(match, "file");
        g_autofree char *said = g_match_info_fetch_named(match, "text");
        struct place place = {
            .tie = RULES[i].tie,
            .source = file ? sources_find(parser->sources, file) : NULL,
            .line = captured_number(match, "line"),
            .column = captured_number(match, "column"),
        };
        if (RULES[i].handle)
            RULES[i].handle(parser, (struct line){place, said});
        parser->follows_include = RULES[i].handle == on_include;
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
    g_autoptr(GString) notes = g_string_new(NULL);
    struct parser parser = {
        .error_notes = notes,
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
