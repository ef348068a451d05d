/* What npu-cc reads before a source of bisheng's. */
#ifndef NPUPOOL_DEVICE_SOURCE_H
#define NPUPOOL_DEVICE_SOURCE_H

#pragma GCC system_header

#include "entry.h"
#include "launch.h"

namespace npupool
{

/* Takes what stands between <<< and >>>. Every stream runs its work at once. */
template <typename... Unused>
void configure_launch(uint32_t blocks, const Unused &...)
{
    npu_program_configure(blocks);
}

} // namespace npupool

#endif
