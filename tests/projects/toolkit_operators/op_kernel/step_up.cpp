#include "global.h"

template <typename T, int STEP, bool TWICE>
__global__ __aicore__ void step_up(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    GET_TILING_DATA_PTR_WITH_STRUCT(PlainTiling, data, tiling);
    for (int i = 0; i < data->length; i++)
        Global<T>(y).SetValue(i, Global<T>(x).GetValue(i) + (TWICE ? 2 * STEP : STEP));
}
