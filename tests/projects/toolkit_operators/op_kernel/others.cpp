// Adds the amount at two places: tiling has read the first, and the kernel reads the second.
#include "global.h"

extern "C" __global__ __aicore__ void add_in_place(GM_ADDR self, GM_ADDR amount, GM_ADDR places,
                                                   GM_ADDR result, GM_ADDR workspace,
                                                   GM_ADDR tiling)
{
    GET_TILING_DATA_WITH_STRUCT(PlainTiling, data, tiling);
    int64_t both[] = {data.first, Global<int64_t>(places).GetValue(1)};
    for (int64_t place : both) {
        float sum = Global<float>(self).GetValue(place) + Global<float>(amount).GetValue(0);
        Global<DTYPE_SELF_REF>(result).SetValue(place, sum);
    }
}
