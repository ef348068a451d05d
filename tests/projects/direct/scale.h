#ifndef SCALE_H
#define SCALE_H

#include <cstdint>

struct ScaleTiling {
    uint32_t per_block;
    float factor;
};

#endif
