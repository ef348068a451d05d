/* Everything that a tiling function may call. */
#ifndef TILING_TILING_API_H
#define TILING_TILING_API_H

#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

#endif
