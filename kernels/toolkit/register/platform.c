#include "kernels/interface/npupool/platform.h"

#include <glib.h>

#include "common/protocol/soc.h"
#include "kernels/interface/npupool/device.h"

/* Tiling also runs in processes that have no device, and need not load the model. */
#pragma weak npu_soc_name

static const uint64_t KIB = 1024;
static const uint64_t MIB = 1024 * 1024;

static gpointer describe_every_soc(G_GNUC_UNUSED gpointer unused)
{
    struct npu_platform *platforms = g_new(struct npu_platform, SOC_COUNT);
    for (size_t i = 0; i < SOC_COUNT; i++) {
        const struct soc *soc = &SOCS[i];
        platforms[i] = (struct npu_platform){
            .npu_arch = soc->family->npu_arch,
            .split_cores = soc->family->split_cores,
            .cube_cores = soc->cube_cores,
            .vector_cores = soc->vector_cores,
            .ub_bytes = soc->ub_kib * KIB,
            .l0a_bytes = SOC_L0A_KIB * KIB,
            .l0b_bytes = SOC_L0B_KIB * KIB,
            .l0c_bytes = soc->l0c_kib * KIB,
            .l1_bytes = soc->l1_kib * KIB,
            .l2_bytes = soc->l2_mib * MIB,
            .memory_bytes_per_cycle = soc->memory_bytes_per_cycle,
            .system_workspace_bytes = soc->family->system_workspace_mib * MIB,
        };
    }
    return platforms;
}

const struct npu_platform *npu_platform_find(const char *spelling)
{
    static GOnce once = G_ONCE_INIT;
    const struct npu_platform *platforms = g_once(&once, describe_every_soc, NULL);
    if (!spelling)
        spelling = npu_soc_name ? npu_soc_name() : g_getenv("NPUPOOL_SOC");
    const struct soc *soc = spelling ? soc_find(spelling) : SOCS;
    return soc ? &platforms[soc - SOCS] : NULL;
}

void npu_platform_set(struct npu_platform *platform, const char *key, const char *value)
{
    const struct {
        const char *key;
        uint64_t *bytes;
    } sizes[] = {
        {"ub_size", &platform->ub_bytes},    {"l0_a_size", &platform->l0a_bytes},
        {"l0_b_size", &platform->l0b_bytes}, {"l0_c_size", &platform->l0c_bytes},
        {"l1_size", &platform->l1_bytes},    {"l2_size", &platform->l2_bytes},
    };
    uint64_t number = g_ascii_strtoull(value, NULL, 10);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (g_str_equal(key, sizes[i].key))
            *sizes[i].bytes = number;
    if (g_str_equal(key, "ai_core_cnt") || g_str_equal(key, "cube_core_cnt"))
        platform->cube_cores = number;
    else if (g_str_equal(key, "vector_core_cnt"))
        platform->vector_cores = number;
    else if (g_str_equal(key, "core_type_list"))
        platform->split_cores = !g_str_equal(value, "AICore");
    else if (g_str_equal(key, "NpuArch") && number > 0)
        platform->npu_arch = (int)number;
}
