#ifndef TANH_CUSTOM_TILING_H
#define TANH_CUSTOM_TILING_H

#include <cstdint>

struct TanhCustomTilingData {
    uint32_t totalLength;
    uint32_t blockLength;
    uint32_t tileLength;
};

#endif
