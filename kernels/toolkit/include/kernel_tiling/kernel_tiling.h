/* The tiling data of high-level calls, as plain structs under their global names. */
#ifndef KERNEL_TILING_KERNEL_TILING_H
#define KERNEL_TILING_KERNEL_TILING_H

#include "../npupool/routine_types.h"

#define NPU_TILING(name, fields) using AscendC::tiling::name;
#include "../npupool/tilings.def"
#undef NPU_TILING
using AscendC::tiling::TCubeTiling;

#endif
