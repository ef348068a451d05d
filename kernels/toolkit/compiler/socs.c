#include "kernels/toolkit/compiler/socs.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

/* An architecture may be followed by the kind of core, as in dav-c220-vec. */
static const struct {
    const char *prefix;
    const char *family;
} ARCHITECTURES[] = {
    {"dav-c100", "ascend910"},  {"dav-1001", "ascend910"},  {"dav-m200", "ascend310p"},
    {"dav-c220", "ascend910b"}, {"dav-m300", "ascend310b"}, {"dav-3002", "ascend310b"},
    {"dav-c310", "ascend950"},
};

const struct soc *socs_find(const char *spelling)
{
    /* Spelled just so, it is a chip of the first 910 generation, and not the later family. */
    if (g_str_equal(spelling, "Ascend910B"))
        return soc_find("Ascend910A");
    for (size_t i = 0; i < G_N_ELEMENTS(ARCHITECTURES); i++)
        if (g_str_has_prefix(spelling, ARCHITECTURES[i].prefix))
            return soc_find(ARCHITECTURES[i].family);
    return soc_find(spelling);
}

const struct soc *socs_default(void)
{
    const char *spelling = g_getenv("NPUPOOL_SOC");
    const struct soc *soc = spelling ? soc_find(spelling) : NULL;
    return soc ? soc : SOCS;
}

const char *socs_built_for(const char *spelling)
{
    const struct soc *soc = socs_find(spelling);
    for (const struct soc *other = SOCS; other < SOCS + SOC_COUNT; other++)
        if (other != soc && other->family == soc->family && soc_matches(other, spelling))
            return soc->family->name;
    return soc->name;
}

static void print_spelling(const char *spelling)
{
    const struct soc *soc = socs_find(spelling);
    if (soc)
        printf("%s %s %d %d\n", spelling, socs_built_for(spelling), soc->family->cce_aicore,
               soc->family->npu_arch);
}

static void print_usual_spellings(const char *model_number)
{
    g_autofree char *name = g_strconcat("Ascend", model_number, NULL);
    print_spelling(name);
    name[0] = 'a';
    print_spelling(name);
    g_autofree char *lower_case = g_ascii_strdown(name, -1);
    print_spelling(lower_case);
}

void socs_print(char *const *further_spellings)
{
    for (const struct soc *soc = SOCS; soc < SOCS + SOC_COUNT; soc++) {
        g_autofree char *family_number = g_ascii_strup(soc->family->name + strlen("ascend"), -1);
        print_usual_spellings(soc->name + strlen("Ascend"));
        print_usual_spellings(family_number);
    }
    for (size_t i = 0; i < SOC_ALIAS_COUNT; i++)
        if (g_ascii_isdigit(SOC_ALIASES[i].spelling[0]))
            print_usual_spellings(SOC_ALIASES[i].spelling);
    for (; *further_spellings; further_spellings++)
        print_spelling(*further_spellings);
}
