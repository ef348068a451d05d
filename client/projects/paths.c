#include "client/projects/paths.h"

#include <glib.h>

bool path_stays_inside(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    return *name && !g_path_is_absolute(name) && !g_strv_contains((const char **)parts, "..");
}
