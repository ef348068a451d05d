/* Precompiled, and read before the kernel of a framework project. */
#ifndef NPUPOOL_OPERATOR_KERNEL_H
#define NPUPOOL_OPERATOR_KERNEL_H

#pragma GCC system_header

#include "../kernel_operator.h"
#include "entry.h"

/* What the preprocessor compares ORIG_DTYPE_<NAME> and FORMAT_<NAME> with. */
#define DT_FLOAT 0
#define DT_FLOAT16 1
#define DT_INT8 2
#define DT_INT32 3
#define DT_UINT8 4
#define DT_INT16 6
#define DT_UINT16 7
#define DT_UINT32 8
#define DT_INT64 9
#define DT_UINT64 10
#define DT_DOUBLE 11
#define DT_BOOL 12
#define DT_COMPLEX64 16
#define DT_BF16 27
#define FORMAT_NCHW 0
#define FORMAT_NHWC 1
#define FORMAT_ND 2
#define FORMAT_NC1HWC0 3
#define FORMAT_FRACTAL_NZ 29

namespace npupool
{

/* What npu-opbuild calls a project's kernel by. */
template <auto kernel, size_t count>
void enter_operator()
{
    static_assert(
        SignatureOf<kernel>::count == count,
        "the kernel must take the operator's inputs and outputs, then workspace and tiling; "
        "核函数的参数应依次为算子的输入、输出、workspace 和 tiling");
    npupool_enter<kernel>();
}

} // namespace npupool

#endif
