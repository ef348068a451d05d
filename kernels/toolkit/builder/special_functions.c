#include "kernels/toolkit/builder/special_functions.h"

#include "kernels/toolkit/source/files.h"

#define NAME                                                                                            \
    "(?:(?:assoc_|sph_)?(?:laguerre|legendre)|(?:comp_)?ellint_\\d|(?:cyl|sph)_(?:bessel|neumann)\\w*|" \
    "beta|expint|hermite|riemann_zeta)[fl]?\\b"

/* A bare `beta` is most often the project's own. libstdc++'s extensions need the functions. */
static const char QUALIFIED[] = "::\\s*" NAME "|\\b(?:tr1|ext)/|\\b__gnu_cxx\\b|_special_functions";
static const char DIRECTIVE[] = "\\bnamespace\\s+(?:::\\s*)?std\\b";

static char *read_project(void)
{
    GString *code = g_string_new(NULL);
    g_autoptr(GRegex) is_code =
        g_regex_new("\\.(?:[ch](?:c|h|pp|xx)?|in[cl]|[it]pp|def)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(FTS) walk = fts_open((char *[]){".", NULL}, FTS_LOGICAL, NULL);
    for (const FTSENT *entry = walk ? fts_read(walk) : NULL; entry; entry = fts_read(walk)) {
        g_autofree char *text = NULL;
        if (entry->fts_info == FTS_F && g_regex_match(is_code, entry->fts_name, 0, NULL) &&
            g_file_get_contents(entry->fts_path, &text, NULL, NULL))
            g_string_append(code, text);
    }
    return g_string_free(code, false);
}

static bool holds(const char *code, const char *pattern)
{
    return g_regex_match_simple(pattern, code, G_REGEX_RAW, 0);
}

bool special_functions_may_be_named(void)
{
    g_autofree char *code = read_project();
    return holds(code, QUALIFIED) || (holds(code, DIRECTIVE) && holds(code, "\\b" NAME));
}
