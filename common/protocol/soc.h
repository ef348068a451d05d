/* The Ascend chips, as rows of data. */
#ifndef COMMON_PROTOCOL_SOC_H
#define COMMON_PROTOCOL_SOC_H

#include <stdbool.h>
#include <stddef.h>

/* One instruction set. The values are bits, so that a table can name several. */
enum soc_core {
    SOC_CORE_910A = 1 << 0,
    SOC_CORE_310P = 1 << 1,
    SOC_CORE_A2 = 1 << 2,
    SOC_CORE_310B = 1 << 3,
    SOC_CORE_950 = 1 << 4,
};

/* The chips that one `AddConfig` name stands for. */
struct soc_family {
    const char *name;
    enum soc_core core;
    int cce_aicore;   /* The value of __CCE_AICORE__. */
    int npu_arch;     /* The value of __NPU_ARCH__. */
    bool split_cores; /* Cube and vector units are separate cores. */
    bool saturates;   /* float16 overflow gives the largest finite value, and NaN gives 0. */
    unsigned system_workspace_mib;
};

struct soc {
    const char *name;
    const struct soc_family *family;
    unsigned cube_cores; /* Where cores are not split, the AI cores. */
    unsigned vector_cores;
    unsigned ub_kib, l1_kib, l0c_kib, l2_mib;
    unsigned clock_mhz;
    unsigned memory_bytes_per_cycle; /* For each core. */
};

enum {
    SOC_L0A_KIB = 64,
    SOC_L0B_KIB = 64,
};

extern const struct soc SOCS[];
extern const size_t SOC_COUNT;

/* Another name for a chip or a family. Neither text has "Ascend" before it. */
struct soc_alias {
    const char *spelling;
    const char *meaning;
};

extern const struct soc_alias SOC_ALIASES[];
extern const size_t SOC_ALIAS_COUNT;

/*
 * Takes a chip or a family as users type it: in any case, with or without "Ascend" or msopgen's
 * "ai_core-". A family gives its first chip. Returns NULL for an unknown name.
 */
const struct soc *soc_find(const char *spelling);
/* Tells whether the spelling names this chip or its family. */
bool soc_matches(const struct soc *soc, const char *spelling);
/* The number of blocks of a vector kernel that run at once. */
unsigned soc_vector_block_limit(const struct soc *soc);

#endif
