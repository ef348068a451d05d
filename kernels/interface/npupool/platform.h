/* What host code can ask about a chip. */
#ifndef NPUPOOL_PLATFORM_H
#define NPUPOOL_PLATFORM_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct npu_platform {
    int npu_arch;
    int split_cores;
    uint32_t cube_cores, vector_cores;
    uint64_t ub_bytes, l0a_bytes, l0b_bytes, l0c_bytes, l1_bytes, l2_bytes;
    uint32_t memory_bytes_per_cycle;
    uint32_t system_workspace_bytes;
};

/* NULL asks for the chip that the device models. Returns NULL for an unknown name. */
const struct npu_platform *npu_platform_find(const char *spelling);
/* Changes one figure, named as in the vendor's platform files. Other names are ignored. */
void npu_platform_set(struct npu_platform *platform, const char *key, const char *value);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
