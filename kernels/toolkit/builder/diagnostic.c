/* The builder's own complaints, in the form that editors and the worker read from compilers. */
#include <stdio.h>

#include "kernels/toolkit/builder/build.h"

cJSON *build_place(const char *file, int line)
{
    cJSON *place = cJSON_CreateObject();
    json_set_text(place, "file", file);
    cJSON_AddNumberToObject(place, "line", line);
    return place;
}

void build_print_diagnostic(const cJSON *place, const char *severity, const struct message *message)
{
    g_autofree char *path = g_canonicalize_filename(json_string(place, "file", "op_host"), NULL);
    g_autoptr(GString) where = g_string_new(path);
    if (json_integer(place, "line", 0) > 0)
        g_string_append_printf(where, ":%" G_GINT64_FORMAT, json_integer(place, "line", 0));
    fprintf(stderr, "%s: %s: %s\n", where->str, severity, message->en);
    fprintf(stderr, "%s: note: %s\n", where->str, message->zh);
}
