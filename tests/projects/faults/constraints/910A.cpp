/* What is constrained on the 910A. */
#include "bench.h"

BREACH(SELECT_MODE_ON_CHIP)
{
    SELMODE mode = faulty ? SELMODE::VSEL_TENSOR_TENSOR_MODE : SELMODE::VSEL_CMPMASK_SPR;
    Select(a, AS(uint8_t, c), a, b, mode, 128); // error
}

BREACH(EVENT_ID_2)
{
    SetFlag<HardEvent::V_MTE3>(faulty ? 4 : 3); // error
    WaitFlag<HardEvent::V_MTE3>(3);
}
