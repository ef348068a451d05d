#ifndef BLEND_CUSTOM_TILING_H
#define BLEND_CUSTOM_TILING_H

#include <cstdint>

enum class Fault : uint32_t {
    NONE,
    SKIP_LAST,
    WRONG_SIGN,
    FILL_PADDING,
    OVERRUN,
};

struct BlendTiling {
    uint32_t length;
    float scale;
    float shift;
    Fault fault;
};

#endif
