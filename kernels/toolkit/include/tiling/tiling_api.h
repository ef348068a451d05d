/* Everything that a tiling function may call. */
#ifndef TILING_TILING_API_H
#define TILING_TILING_API_H

/* Projects print without including this, since the vendor's header brings it in. */
#include <iostream>

#include "graph/tensor.h"
#include "register/tilingdata_base.h"
#include "tiling/matmul_tiling.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/routines/buffer_sizes.h"
#include "tiling/routines/tilings.h"

#endif
