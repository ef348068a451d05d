/* Ascend C for the CPU model. Its compile time is part of every verdict, so it includes little. */
#ifndef NPUPOOL_KERNEL_OPERATOR_H
#define NPUPOOL_KERNEL_OPERATOR_H

#if defined(ASCENDC_CPU_DEBUG) || defined(__CCE_KT_TEST__)
#include "ascendc/cpu_mode.h"
#endif

#include "ascendc/arithmetic.h"
#include "ascendc/block_signals.h"
#include "ascendc/cast.h"
#include "ascendc/compare.h"
#include "ascendc/copy.h"
#include "ascendc/cube_load.h"
#include "ascendc/cube_multiply.h"
#include "ascendc/cube_store.h"
#include "ascendc/debug.h"
#include "ascendc/fill.h"
#include "ascendc/gather.h"
#include "ascendc/intrinsics.h"
#include "ascendc/kernel_type.h"
#include "ascendc/language.h"
#include "ascendc/layout_copy.h"
#include "ascendc/numeric_limits.h"
#include "ascendc/own_pool.h"
#include "ascendc/pipe.h"
#include "ascendc/reduce.h"
#include "ascendc/scalar.h"
#include "ascendc/sort.h"
#include "ascendc/sync.h"
#include "ascendc/system.h"
#include "ascendc/tensor.h"
#include "ascendc/tensor_operators.h"
#include "ascendc/transpose.h"

#include "ascendc/routines/axes.h"
#include "ascendc/routines/dequantize.h"
#include "ascendc/routines/maths.h"
#include "ascendc/routines/norms.h"
#include "ascendc/routines/quantize.h"
#include "ascendc/routines/shapes.h"
#include "ascendc/routines/softmax.h"
#include "ascendc/routines/sorting.h"

#include "ascendc/tiling_macros.h"

#endif
