#include "kernels/toolkit/compiler/syntax.h"

#include <stdlib.h>
#include <string.h>

GArray *syntax_tokenize(const char *text)
{
    GArray *tokens = tokenize(text);
    guint kept = 0;
    int directive_line = 0, line_shift = 0;
    for (guint i = 0; i < tokens->len; i++) {
        struct token token = *token_at(tokens, i);
        if (*token.start == '#') {
            directive_line = token.line;
            if (token.start[1] == ' ' && g_ascii_isdigit(token.start[2]))
                line_shift = (int)strtol(token.start + 2, NULL, 10) - (token.line + 1);
        }
        if (token.line == directive_line)
            continue;
        token.line += line_shift;
        g_array_index(tokens, struct token, kept++) = token;
    }
    return g_array_set_size(tokens, kept);
}

bool token_is_one_of(const GArray *tokens, gssize index, const char *punctuation)
{
    return index >= 0 && index < tokens->len &&
           token_at(tokens, index)->kind == TOKEN_PUNCTUATION &&
           strchr(punctuation, *token_at(tokens, index)->start);
}

gssize syntax_closing(const GArray *tokens, gssize opening)
{
    gssize index = opening;
    for (int depth = 0; index < tokens->len; index++) {
        depth += token_is_one_of(tokens, index, "([{") - token_is_one_of(tokens, index, ")]}");
        if (depth <= 0)
            break;
    }
    return index;
}

gssize syntax_find_outer(const GArray *tokens, gssize index, const char *punctuation)
{
    while (index < tokens->len && !token_is_one_of(tokens, index, punctuation))
        index = syntax_closing(tokens, index) + 1;
    return MIN(index, tokens->len);
}

gssize syntax_declaration_start(const GArray *tokens, gssize index)
{
    while (index > 0 && !token_is_one_of(tokens, index - 1, ";{}"))
        index--;
    return index;
}
