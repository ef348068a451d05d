/* Short ways to ask a tiling or parsing context about the chip. */
#ifndef UTIL_PLATFORM_UTIL_H
#define UTIL_PLATFORM_UTIL_H

#include "tiling/platform/platform_ascendc.h"

namespace Ops::Base
{

template <typename Context>
uint32_t GetAivCoreNum(Context *context)
{
    return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
}

template <typename Context>
uint32_t GetUbSize(Context *context)
{
    return context->GetPlatformInfo()->ub_bytes;
}

template <typename Context>
uint32_t GetUbBlockSize(Context *)
{
    return 32;
}

template <typename Context>
uint32_t GetVRegSize(Context *)
{
    return 256;
}

} // namespace Ops::Base

#endif
