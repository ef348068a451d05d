#include "common/protocol/soc.h"

#include <glib.h>
#include <string.h>

static const struct soc_family ASCEND_910 = {"ascend910", SOC_CORE_910A, 100, 1001, false, true, 2};
static const struct soc_family ASCEND_910B = {"ascend910b", SOC_CORE_A2, 220, 2201,
                                              true,         false,       16};
static const struct soc_family ASCEND_910_93 = {"ascend910_93", SOC_CORE_A2, 220, 2201,
                                                true,           false,       16};
static const struct soc_family ASCEND_310P = {"ascend310p", SOC_CORE_310P, 200, 2002,
                                              false,        true,          2};
static const struct soc_family ASCEND_310B = {"ascend310b", SOC_CORE_310B, 300, 3002,
                                              false,        true,          2};
static const struct soc_family ASCEND_950 = {"ascend950", SOC_CORE_950, 310, 3510, true, false, 16};

const struct soc SOCS[] = {
    {"Ascend910B1", &ASCEND_910B, 24, 48, 192, 512, 128, 192, 1850, 32},
    {"Ascend910B2", &ASCEND_910B, 24, 48, 192, 512, 128, 192, 1800, 32},
    {"Ascend910B2C", &ASCEND_910B, 24, 48, 192, 512, 128, 192, 1800, 32},
    {"Ascend910B3", &ASCEND_910B, 20, 40, 192, 512, 128, 192, 1800, 32},
    {"Ascend910B4", &ASCEND_910B, 20, 40, 192, 512, 128, 96, 1500, 32},
    {"Ascend910B4-1", &ASCEND_910B, 20, 40, 192, 512, 128, 168, 1500, 32},
    {"Ascend910_9391", &ASCEND_910_93, 24, 48, 192, 512, 128, 192, 1850, 32},
    {"Ascend910_9392", &ASCEND_910_93, 24, 48, 192, 512, 128, 192, 1850, 32},
    {"Ascend910_9381", &ASCEND_910_93, 24, 48, 192, 512, 128, 192, 1800, 32},
    {"Ascend910_9382", &ASCEND_910_93, 24, 48, 192, 512, 128, 192, 1800, 32},
    {"Ascend910_9372", &ASCEND_910_93, 20, 40, 192, 512, 128, 192, 1800, 32},
    {"Ascend910_9362", &ASCEND_910_93, 20, 40, 192, 512, 128, 168, 1500, 32},
    {"Ascend910A", &ASCEND_910, 32, 0, 256, 1024, 256, 32, 1000, 32},
    {"Ascend310P1", &ASCEND_310P, 10, 8, 256, 1024, 256, 16, 1060, 17},
    {"Ascend310P3", &ASCEND_310P, 8, 7, 256, 1024, 256, 16, 1060, 17},
    {"Ascend310B1", &ASCEND_310B, 1, 1, 248, 1024, 128, 4, 1224, 17},
    {"Ascend310B4", &ASCEND_310B, 1, 1, 248, 1024, 128, 4, 500, 8},
    {"Ascend950", &ASCEND_950, 32, 64, 248, 512, 256, 128, 1650, 31},
};
const size_t SOC_COUNT = G_N_ELEMENTS(SOCS);

/* Other names in use. Chips whose own figures are not public stand under their nearest sibling. */
const struct soc_alias SOC_ALIASES[] = {
    {"910ProA", "910A"}, {"910ProB", "910A"},  {"910PremiumA", "910A"}, {"310B2", "310B1"},
    {"310B3", "310B4"},  {"910_95", "950"},    {"950PR", "950"},        {"950DT", "950"},
    {"910C", "910_93"},  {"dav-2201", "910b"}, {"dav-2002", "310p"},    {"dav-3510", "950"},
};
const size_t SOC_ALIAS_COUNT = G_N_ELEMENTS(SOC_ALIASES);

static const char *skip_prefix(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return g_ascii_strncasecmp(text, prefix, length) == 0 ? text + length : text;
}

static const char *model_number(const char *spelling)
{
    const char *number = skip_prefix(skip_prefix(spelling, "ai_core-"), "ascend");
    number += strspn(number, " -_");
    for (size_t i = 0; i < SOC_ALIAS_COUNT; i++)
        if (g_ascii_strcasecmp(number, SOC_ALIASES[i].spelling) == 0)
            return SOC_ALIASES[i].meaning;
    return number;
}

bool soc_matches(const struct soc *soc, const char *spelling)
{
    const char *number = model_number(spelling);
    return g_ascii_strcasecmp(number, model_number(soc->name)) == 0 ||
           g_ascii_strcasecmp(number, model_number(soc->family->name)) == 0;
}

const struct soc *soc_find(const char *spelling)
{
    for (size_t i = 0; i < SOC_COUNT; i++)
        if (soc_matches(&SOCS[i], spelling))
            return &SOCS[i];
    return NULL;
}

unsigned soc_vector_block_limit(const struct soc *soc)
{
    return soc->family->split_cores ? soc->vector_cores : soc->cube_cores;
}
