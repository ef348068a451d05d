#include "kernels/toolkit/compiler/device_warnings.h"

#include "kernels/toolkit/compiler/syntax.h"

#define ENTER_DEVICE "#pragma GCC diagnostic pop"
#define ENTER_HOST                                                                                 \
    "#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\""

/*
 * Returns the end of the function's body, or -1 where a pragma could not safely follow: after a
 * lambda, whose qualifier follows its parameters, or in a declaration with no body.
 */
static gssize end_of_function(const GArray *tokens, gssize qualifier)
{
    gssize end = syntax_find_outer(tokens, qualifier, "(;{");
    if (!token_is(tokens, end, "("))
        return -1;
    /* A constructor's initialisers can have braces too. */
    do {
        gssize opening = syntax_find_outer(tokens, end, ";{");
        end = syntax_closing(tokens, opening) + 1;
        if (!token_is(tokens, opening, "{") || end > tokens->len)
            return -1;
    } while (token_is_one_of(tokens, end, ",{."));
    return end - 1;
}

/* A pragma needs lines of its own, so a marker then gives the token's line back. */
static void add_pragma_after(GString *output, const char **copied, const struct token *token,
                             const char *pragma)
{
    const char *end = token->start + token->length;
    g_string_append_len(output, *copied, end - *copied);
    g_string_append_printf(output, "\n%s\n# %d\n", pragma, token->line);
    *copied = end;
}

char *device_warnings_restore(const char *text)
{
    g_autoptr(GArray) tokens = syntax_tokenize(text);
    GString *output = g_string_new(NULL);
    for (gssize i = 0; i < tokens->len; i++) {
        if (!token_is(tokens, i, "__aicore__") && !token_is(tokens, i, "__global__"))
            continue;
        gssize start = syntax_declaration_start(tokens, i);
        gssize end = end_of_function(tokens, i);
        if (start == 0 || end < 0)
            continue;
        add_pragma_after(output, &text, token_at(tokens, start - 1), ENTER_DEVICE);
        add_pragma_after(output, &text, token_at(tokens, end), ENTER_HOST);
        i = end;
    }
    return g_string_free(g_string_append(output, text), false);
}
