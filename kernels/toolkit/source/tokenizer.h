/* Splits C++ into tokens, far enough to tell code from comments and literals. */
#ifndef TOOLKIT_SOURCE_TOKENIZER_H
#define TOOLKIT_SOURCE_TOKENIZER_H

#include <glib.h>
#include <stdbool.h>

enum token_kind {
    TOKEN_NAME,
    TOKEN_LITERAL,
    TOKEN_PUNCTUATION, /* One character. */
};

struct token {
    enum token_kind kind;
    const char *start;
    size_t length;
    int line;
};

/* Returns an array of `struct token` that point into the text. Any bytes are accepted. */
GArray *tokenize(const char *text);

static inline const struct token *token_at(const GArray *tokens, gssize index)
{
    return &g_array_index(tokens, struct token, index);
}

/* False for an index outside the array, so that callers can look around freely. */
bool token_is(const GArray *tokens, gssize index, const char *spelling);

#endif
