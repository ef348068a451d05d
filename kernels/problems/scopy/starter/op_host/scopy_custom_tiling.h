#ifndef SCOPY_CUSTOM_TILING_H
#define SCOPY_CUSTOM_TILING_H

#include "register/tilingdata_base.h"

namespace optiling
{
BEGIN_TILING_DATA_DEF(ScopyCustomTilingData)
TILING_DATA_FIELD_DEF(uint32_t, totalLength);
// TODO: Add the fields that your kernel needs.
// TODO：添加核函数需要的字段。
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(ScopyCustom, ScopyCustomTilingData)
} // namespace optiling

#endif
