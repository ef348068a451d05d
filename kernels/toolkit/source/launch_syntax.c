#include "kernels/toolkit/source/launch_syntax.h"

#include <string.h>

#include "kernels/toolkit/source/tokenizer.h"

/* Indices of tokens, in the order of the text. */
struct launch {
    gssize callee, name, opening, closing;
};

static bool is_name(const GArray *tokens, gssize index)
{
    return index >= 0 && token_at(tokens, index)->kind == TOKEN_NAME;
}

static bool starts_chevrons(const GArray *tokens, gssize index, const char *chevron)
{
    return token_is(tokens, index, chevron) && token_is(tokens, index + 1, chevron) &&
           token_is(tokens, index + 2, chevron);
}

static int bracket_change(const GArray *tokens, gssize index)
{
    const struct token *token = token_at(tokens, index);
    if (token->kind != TOKEN_PUNCTUATION)
        return 0;
    return strchr("([{", *token->start) ? 1 : strchr(")]}", *token->start) ? -1 : 0;
}

/* Given the last token of a name and any template arguments, returns the name, or -1. */
static gssize name_ending_at(const GArray *tokens, gssize last)
{
    gssize index = last;
    int angles = 0, brackets = 0;
    for (; index >= 0 && (angles > 0 || token_is(tokens, index, ">")); index--) {
        if (token_is(tokens, index, ";"))
            return -1;
        brackets += bracket_change(tokens, index);
        if (brackets == 0)
            angles += token_is(tokens, index, ">") - token_is(tokens, index, "<");
    }
    return is_name(tokens, index) && !token_is(tokens, index, "operator") ? index : -1;
}

/* Goes back over `scope::` and a macro's `prefix##`. */
static gssize start_of_callee(const GArray *tokens, gssize name)
{
    for (;;) {
        bool is_scoped = token_is(tokens, name - 1, ":") && token_is(tokens, name - 2, ":");
        bool is_pasted = token_is(tokens, name - 1, "#") && token_is(tokens, name - 2, "#");
        if (!is_scoped && !is_pasted)
            return name;
        gssize outer = name_ending_at(tokens, name - 3);
        if (outer < 0 || token_is(tokens, outer, "return") || token_is(tokens, outer, "else"))
            return name - 2;
        name = outer;
    }
}

/* The closing chevrons are the three just before the arguments. */
static gssize find_closing(const GArray *tokens, gssize opening)
{
    int brackets = 0;
    for (gssize i = opening + 3; i < tokens->len && !token_is(tokens, i, ";"); i++) {
        brackets += bracket_change(tokens, i);
        if (brackets == 0 && starts_chevrons(tokens, i, ">") && token_is(tokens, i + 3, "("))
            return i;
    }
    return -1;
}

static bool find_launch(const GArray *tokens, gssize opening, struct launch *launch)
{
    if (!starts_chevrons(tokens, opening, "<"))
        return false;
    launch->opening = opening;
    launch->name = name_ending_at(tokens, opening - 1);
    launch->closing = find_closing(tokens, opening);
    if (launch->name < 0 || launch->closing < 0)
        return false;
    launch->callee = start_of_callee(tokens, launch->name);
    return true;
}

/* Copies the text up to a token, and leaves `copied` at that token. */
static void copy_up_to(GString *output, const char **copied, const struct token *token)
{
    g_string_append_len(output, *copied, token->start - *copied);
    *copied = token->start;
}

/* What lies between spaced chevrons is kept, since it may be a line's end. */
static void replace_chevrons(GString *output, const char **copied, const struct token *first,
                             const char *replacement)
{
    for (int i = 0; i < 3; i++) {
        copy_up_to(output, copied, first + i);
        (*copied)++;
    }
    g_string_append(output, replacement);
}

char *launch_syntax_rewrite(const char *text)
{
    g_autoptr(GArray) tokens = tokenize(text);
    g_autoptr(GString) output = g_string_new(NULL);
    const char *copied = text;
    for (gssize i = 0; i < tokens->len; i++) {
        struct launch launch;
        if (!find_launch(tokens, i, &launch) || token_at(tokens, launch.callee)->start < copied)
            continue;
        const struct token *name = token_at(tokens, launch.name);
        copy_up_to(output, &copied, token_at(tokens, launch.callee));
        g_string_append_printf(
            output, " ::npupool::KernelLaunch(\"%.*s\", [&](auto... npupool_arguments) { ",
            (int)name->length, name->start);
        replace_chevrons(output, &copied, token_at(tokens, launch.opening),
                         "(npupool_arguments...); }, ");
        replace_chevrons(output, &copied, token_at(tokens, launch.closing), ")");
        i = launch.closing + 2;
    }
    return copied == text ? NULL : g_strconcat(output->str, copied, NULL);
}
