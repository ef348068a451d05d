/* What the kernel and host sides of the high-level calls share. */
#ifndef NPUPOOL_ROUTINE_TYPES_H
#define NPUPOOL_ROUTINE_TYPES_H

#include <stdint.h>

#include "npupool/cube_tiling.h"

namespace AscendC
{

/* Each has the layout of its twin in optiling, which the tiling macros make. */
namespace tiling
{
#define NPU_FIELD(name) uint32_t name = 0;
#define NPU_REAL_FIELD(name) float name = 0;
#define NPU_TILING(name, fields)                                                                   \
    struct alignas(8) name {                                                                       \
        fields                                                                                     \
    };
#include "tilings.def"
#undef NPU_TILING
#undef NPU_REAL_FIELD
#undef NPU_FIELD
using TCubeTiling = npu_cube_tiling;
} // namespace tiling

enum class ReducePattern {
    AR,
    RA
};

enum class TopKMode {
    TOPK_NORMAL,
    TOPK_NSMALL
};

} // namespace AscendC

#endif
