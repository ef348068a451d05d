/* The builder's own complaints, in the form that editors and the worker read from compilers. */
#include <stdio.h>

#include "kernels/toolkit/builder/build.h"

void build_print_error(const struct op_place *place, const struct message *message)
{
    g_autofree char *path =
        g_canonicalize_filename(place && place->file ? place->file : "op_host", NULL);
    g_autoptr(GString) where = g_string_new(path);
    if (place && place->line > 0)
        g_string_append_printf(where, ":%" G_GINT64_FORMAT, place->line);
    fprintf(stderr, "%s: error: %s\n", where->str, message->en);
    fprintf(stderr, "%s: note: %s\n", where->str, message->zh);
}
