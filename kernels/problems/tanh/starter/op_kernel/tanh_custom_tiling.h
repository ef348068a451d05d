#ifndef TANH_CUSTOM_TILING_H
#define TANH_CUSTOM_TILING_H

#include <cstdint>

struct TanhCustomTilingData {
    uint32_t totalLength;
    // TODO: Add the fields that your kernel needs.
    // TODO：添加核函数需要的字段。
};

#endif
