/* A command line meant for the vendor's compiler. */
#include "kernels/toolkit/compiler/options.h"
#include "tests/fuzz/fuzz.h"

void fuzz(const char *text, size_t length G_GNUC_UNUSED)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_auto(options_t) options = {0};
    struct message error;
    options_parse(&options, words, &error);
}
