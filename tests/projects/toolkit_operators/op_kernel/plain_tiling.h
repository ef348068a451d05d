#pragma once

#include <cstdint>

#include "ascendc/host_api/tiling/template_argument.h"

struct PlainTiling {
    int32_t length;
    int32_t first;
};

ASCENDC_TPL_ARGS_DECL(StepUp, ASCENDC_TPL_DATATYPE_DECL(T, ASCENDC_TPL_INPUT(0)),
                      ASCENDC_TPL_UINT_DECL(STEP, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 1, 1, 3, 50,
                                            60),
                      ASCENDC_TPL_BOOL_DECL(TWICE, 0, 1), );
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, ASCENDC_TPL_INPUT(0)),
                                     ASCENDC_TPL_UINT_SEL(STEP, ASCENDC_TPL_UI_LIST, 2, 50),
                                     ASCENDC_TPL_BOOL_SEL(TWICE, 0, 1),
                                     ASCENDC_TPL_DETERMINISTIC_SEL(true)), );
