#include "common/upload/rules.h"

#include <fnmatch.h>
#include <glib.h>

const struct left_out LEFT_OUT[] = {
    /* Stale copies of a project hide in these, and they are most of its size. */
    {".git", NULL, WALK_UPLOAD},
    {".ipynb_checkpoints", NULL, WALK_UPLOAD},
    {".*", NULL, WALK_SEARCH | WALK_SOURCES | WALK_PROBLEM},
    {".DS_Store", NULL, WALK_WRAPPER},
    {"__MACOSX", NULL, WALK_UPLOAD | WALK_WRAPPER | WALK_SEARCH | WALK_SOURCES | WALK_PROBLEM},
    {"build_out", NULL, WALK_UPLOAD | WALK_WORKSPACE | WALK_SEARCH | WALK_SOURCES},
    /* A folder named build may hold the user's own scripts, unless CMake made it. */
    {"build", "CMakeCache.txt", WALK_UPLOAD | WALK_SEARCH},
    {"build", NULL, WALK_SOURCES},
    /* A project's own build and tests mirror its layout, but it may lie below such a folder. */
    {"build", "../op_host", WALK_SEARCH},
    {"build", "../op_kernel", WALK_SEARCH},
    {"tests", "../op_host", WALK_SEARCH},
    {"tests", "../op_kernel", WALK_SEARCH},
    /* A build makes hundreds of these, and they are of use only where they were made. */
    {"CMakeFiles", NULL, WALK_ARTIFACTS},
    {"__pycache__", NULL, WALK_ARTIFACTS},
    {"*.o", NULL, WALK_ARTIFACTS},
    {0},
};

static bool has_witness(const char *path, const char *witness)
{
    g_autofree char *joined = g_build_filename(path, witness, NULL);
    g_autofree char *place = g_canonicalize_filename(joined, NULL);
    return g_file_test(place, G_FILE_TEST_EXISTS);
}

/* `path` is NULL for a name that is not on this disk. */
static bool skips(enum walk walk, const char *name, const char *path)
{
    for (const struct left_out *row = LEFT_OUT; row->name; row++)
        if (row->walks & walk && fnmatch(row->name, name, 0) == 0 &&
            (!row->witness || (path && has_witness(path, row->witness))))
            return true;
    return false;
}

bool upload_skips_entry(enum walk walk, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return skips(walk, name, path);
}

bool upload_skips_path(enum walk walk, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++)
        if (skips(walk, *name, NULL))
            return true;
    return false;
}
