#include "kernels/toolkit/compiler/kernels.h"

#include <string.h>

#include "kernels/toolkit/compiler/syntax.h"

#define SCALAR_TYPE                                                                                \
    "^((u?int(8|16|32|64|ptr)_t|size_t|bool|char|short|int|long|signed|unsigned|float|double) )+$"

static const struct {
    const char *name;
    enum npu_kernel_kind kind;
} KINDS[] = {
    {"__vector__", NPU_KERNEL_VECTOR},
    {"KERNEL_TYPE_AIV_ONLY", NPU_KERNEL_VECTOR},
    {"KERNEL_TYPE_MIX_AIV_1_0", NPU_KERNEL_VECTOR},
    {"__cube__", NPU_KERNEL_CUBE},
    {"KERNEL_TYPE_AIC_ONLY", NPU_KERNEL_CUBE},
    {"KERNEL_TYPE_MIX_AIC_1_0", NPU_KERNEL_CUBE},
    {"KERNEL_TYPE_MIX_AIC_1_1", NPU_KERNEL_MIX_1_1},
    {"KERNEL_TYPE_MIX_AIC_1_2", NPU_KERNEL_MIX_1_2},
};

/* The parentheses of attributes and qualifiers follow a name such as __mix__. */
static gssize find_parameters(const GArray *tokens, gssize index)
{
    for (;;) {
        index = syntax_find_outer(tokens, index, "(;{");
        if (!token_is(tokens, index, "(") ||
            strncmp(token_at(tokens, index - 1)->start, "__", 2) != 0)
            return index;
        index = syntax_closing(tokens, index) + 1;
    }
}

/* Pointers are given as void *, and so is the host's address of anything but a plain number. */
static struct kernel_parameter read_parameter(const GArray *tokens, gssize first, gssize end)
{
    end = MIN(end, syntax_find_outer(tokens, first, "=,)"));
    gssize last = end - 1;
    bool is_named = last > first && token_at(tokens, last)->kind == TOKEN_NAME &&
                    !token_is_one_of(tokens, last - 1, ":");
    g_autoptr(GString) type = g_string_new(NULL);
    for (gssize i = first; i < end - is_named; i++)
        if (!token_is(tokens, i, "const") && !token_is(tokens, i, "std") &&
            !token_is(tokens, i, ":"))
            g_string_append_printf(type, "%.*s ", (int)token_at(tokens, i)->length,
                                   token_at(tokens, i)->start);
    const struct token *name = token_at(tokens, last);
    return (struct kernel_parameter){
        g_strndup(name->start, is_named ? name->length : 0),
        g_strdup(g_regex_match_simple(SCALAR_TYPE, type->str, G_REGEX_RAW, 0) ? type->str
                                                                              : "const void *"),
    };
}

static void parameter_clear(void *pointer)
{
    struct kernel_parameter *parameter = pointer;
    g_free(parameter->name);
    g_free(parameter->launcher_type);
}

/* A comma between angle brackets belongs to a template, so the text before it is passed over. */
static GArray *read_parameters(const GArray *tokens, gssize opening)
{
    GArray *parameters = g_array_new(false, false, sizeof(struct kernel_parameter));
    g_array_set_clear_func(parameters, parameter_clear);
    gssize closing = syntax_closing(tokens, opening);
    if (closing == opening + 2 && token_is(tokens, opening + 1, "void"))
        return parameters;
    int angles = 0;
    for (gssize first = opening + 1, i = first; first < closing; i++) {
        i = MIN(closing, syntax_find_outer(tokens, i, "<>,)"));
        angles += token_is(tokens, i, "<") - token_is(tokens, i, ">");
        if (i < closing && !token_is(tokens, i, ","))
            continue;
        if (i == closing || angles <= 0) {
            struct kernel_parameter parameter = read_parameter(tokens, first, i);
            g_array_append_val(parameters, parameter);
        }
        first = i + 1;
    }
    return parameters;
}

/* The tokens are those of __mix__(CUBE_CORES, VECTOR_CORES). */
static enum npu_kernel_kind kind_of_mix(const GArray *tokens, gssize mix)
{
    if (token_is(tokens, mix + 2, "0"))
        return NPU_KERNEL_VECTOR;
    if (token_is(tokens, mix + 4, "0"))
        return NPU_KERNEL_CUBE;
    return token_is(tokens, mix + 4, "1") ? NPU_KERNEL_MIX_1_1 : NPU_KERNEL_MIX_1_2;
}

static int read_kind(const GArray *tokens, gssize first, gssize last)
{
    for (gssize i = first; i <= last; i++) {
        if (token_is(tokens, i, "__mix__"))
            return (int)kind_of_mix(tokens, i);
        for (size_t row = 0; row < G_N_ELEMENTS(KINDS); row++)
            if (token_is(tokens, i, KINDS[row].name))
                return (int)KINDS[row].kind;
    }
    return -1;
}

static bool read_definition(struct kernel_definition *kernel, const GArray *tokens, gssize global,
                            const char *text)
{
    gssize opening = find_parameters(tokens, global);
    gssize body = syntax_find_outer(tokens, opening, ";{");
    gssize last = syntax_closing(tokens, body);
    if (!token_is(tokens, opening, "(") || !token_is(tokens, body, "{") || last >= tokens->len)
        return false;
    const struct token *name = token_at(tokens, opening - 1);
    if (name->kind != TOKEN_NAME)
        return false;

    gssize first = syntax_declaration_start(tokens, global);
    *kernel = (struct kernel_definition){
        .name = g_strndup(name->start, name->length),
        .kind = read_kind(tokens, first, last),
        .is_template = token_is(tokens, first, "template"),
        .parameters = read_parameters(tokens, opening),
        .end = token_at(tokens, last)->start + 1 - text,
    };
    return true;
}

static void definition_clear(void *pointer)
{
    struct kernel_definition *kernel = pointer;
    g_free(kernel->name);
    g_array_unref(kernel->parameters);
}

static void blank_qualifiers(const GArray *tokens, char *text)
{
    for (gssize i = 0; i < tokens->len; i++) {
        gssize last = i;
        if (token_is(tokens, i, "__mix__"))
            last = MIN(syntax_closing(tokens, i + 1), tokens->len - 1);
        else if (!token_is(tokens, i, "__global__") && !token_is(tokens, i, "__vector__") &&
                 !token_is(tokens, i, "__cube__") && !token_is(tokens, i, "__aicore__"))
            continue;
        for (gssize j = i; j <= last; j++)
            memset(text + (token_at(tokens, j)->start - text), ' ', token_at(tokens, j)->length);
    }
}

GArray *kernels_take(char *text)
{
    g_autoptr(GArray) tokens = syntax_tokenize(text);
    GArray *kernels = g_array_new(false, false, sizeof(struct kernel_definition));
    g_array_set_clear_func(kernels, definition_clear);
    const char *unread = text;
    for (gssize i = 0; i < tokens->len; i++) {
        struct kernel_definition kernel;
        if (token_at(tokens, i)->start >= unread && token_is(tokens, i, "__global__") &&
            read_definition(&kernel, tokens, i, text)) {
            g_array_append_val(kernels, kernel);
            unread = text + kernel.end;
        }
    }
    blank_qualifiers(tokens, text);
    return kernels;
}
