#include "kernels/toolkit/source/tokenizer.h"

#include <string.h>

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

/* Returns the length of a backslash and the line end after it, or 0. */
static size_t splice_length(const char *text)
{
    if (text[0] != '\\')
        return 0;
    if (text[1] == '\n')
        return 2;
    return text[1] == '\r' && text[2] == '\n' ? 3 : 0;
}

static const char *end_after(const char *text, const char *terminator)
{
    const char *found = strstr(text, terminator);
    return found ? found + strlen(terminator) : text + strlen(text);
}

/* Returns the end of the space or comment at `text`, which is `text` itself if there is none. */
static const char *end_of_gap(const char *text)
{
    if (text[0] == '/' && text[1] == '*')
        return end_after(text + 2, "*/");
    if (text[0] == '/' && text[1] == '/') {
        while (*text && *text != '\n')
            text += MAX(splice_length(text), 1);
        return text;
    }
    return g_ascii_isspace(*text) ? text + 1 : text + splice_length(text);
}

/* An open quote ends with its line, as an apostrophe does in the text of an `#error`. */
static const char *end_of_quoted(const char *text)
{
    char quote = *text++;
    while (*text && *text != quote && *text != '\n')
        text += *text == '\\' && text[1] ? MAX(splice_length(text), 2) : 1;
    return *text == quote ? text + 1 : text;
}

static const char *end_of_raw_string(const char *quote)
{
    int length = (int)strcspn(quote + 1, "(\n");
    g_autofree char *terminator = g_strdup_printf(")%.*s\"", length, quote + 1);
    return end_after(quote + 1, terminator);
}

static const char *end_of_number(const char *text)
{
    while (is_name_character(*text) || *text == '.' || (*text == '\'' && g_ascii_isxdigit(text[1])))
        text++;
    return text;
}

static const char *end_of_token(const char *text, enum token_kind *kind)
{
    *kind = TOKEN_LITERAL;
    if (*text == '"' || *text == '\'')
        return end_of_quoted(text);
    if (g_ascii_isdigit(*text))
        return end_of_number(text);
    const char *end = text;
    while (is_name_character(*end))
        end++;
    if (end > text && end - text <= 3 && end[-1] == 'R' && *end == '"')
        return end_of_raw_string(end);
    *kind = end > text ? TOKEN_NAME : TOKEN_PUNCTUATION;
    return MAX(end, text + 1);
}

GArray *tokenize(const char *text)
{
    GArray *tokens = g_array_new(false, false, sizeof(struct token));
    int line = 1;
    while (*text) {
        const char *end = end_of_gap(text);
        if (end == text) {
            struct token token = {.start = text, .line = line};
            end = end_of_token(text, &token.kind);
            token.length = end - text;
            g_array_append_val(tokens, token);
        }
        for (; text < end; text++)
            line += *text == '\n';
    }
    return tokens;
}

bool token_is(const GArray *tokens, gssize index, const char *spelling)
{
    if (index < 0 || index >= tokens->len)
        return false;
    const struct token *token = &g_array_index(tokens, struct token, index);
    return token->length == strlen(spelling) && memcmp(token->start, spelling, token->length) == 0;
}
