/* A kernel's source, as the builder reads it. */
#include "kernels/toolkit/builder/kernel_sources.h"
#include "kernels/toolkit/source/tokenizer.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length)
{
    g_autoptr(GArray) tokens = tokenize(text);
    for (guint i = 0; i < tokens->len; i++)
        g_assert(token_at(tokens, i)->start + token_at(tokens, i)->length <= text + length);
    kernel_sources_outline(text, "add_custom");
}
