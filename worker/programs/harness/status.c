#include "worker/programs/harness/status.h"

#include <stdarg.h>
#include <stdio.h>

static const struct meaning {
    enum harness_status status;
    enum verdict verdict;
    const char *english;
    const char *chinese;
} MEANINGS[] = {
    {HARNESS_BROKEN, VERDICT_SYSTEM_ERROR,
     "The pool could not set up the call. Tell its administrator.",
     "平台无法发起算子调用，请联系管理员。"},
    {HARNESS_NOT_LOADED, VERDICT_COMPILE_ERROR,
     "The built operator cannot be loaded. Check that every function it calls is defined.",
     "无法加载编译出的算子。请检查所调用的函数是否都有定义。"},
    {HARNESS_NO_TILING_FUNCTION, VERDICT_RUNTIME_ERROR,
     "The operator has no tiling function. Register one with AICore().SetTiling(...).",
     "算子没有 Tiling 函数。请用 AICore().SetTiling(...) 注册。"},
    {HARNESS_TILING_FAILED, VERDICT_RUNTIME_ERROR,
     "The tiling function did not return ge::GRAPH_SUCCESS.",
     "Tiling 函数没有返回 ge::GRAPH_SUCCESS。"},
    {HARNESS_NO_BLOCKS, VERDICT_RUNTIME_ERROR,
     "The tiling function asked for no blocks. Call context->SetBlockDim(n), with n of 1 or more.",
     "Tiling 函数没有设置核数。请调用 context->SetBlockDim(n)，且 n 至少为 1。"},
    {HARNESS_TILING_TOO_LARGE, VERDICT_RUNTIME_ERROR, "The tiling data is larger than its buffer.",
     "Tiling 数据超出了缓冲区的容量。"},
    {HARNESS_NO_RECORD, VERDICT_RUNTIME_ERROR,
     "The host code ended the program before the tiling function returned.",
     "Host 代码在 Tiling 函数返回之前结束了程序。"},
    {HARNESS_CALL_REFUSED, VERDICT_RUNTIME_ERROR,
     "The operator's aclnn function refused the call. Check that the DataType and Format "
     "lists in op_host take the problem's tensors.",
     "算子的 aclnn 接口拒绝了本次调用。请检查 op_host 中的 DataType 和 Format 是否支持题目的张量。"},
    {HARNESS_OUT_OF_MEMORY, VERDICT_MEMORY_LIMIT,
     "Device memory ran out. Check the workspace size that the tiling function sets.",
     "设备内存不足。请检查 Tiling 函数设置的 workspace 大小。"},
    {HARNESS_KERNEL_FAILED, VERDICT_RUNTIME_ERROR, "The kernel stopped with a fault.",
     "核函数运行出错。"},
    {HARNESS_GUARD_OVERWRITTEN, VERDICT_RUNTIME_ERROR, "The kernel wrote outside an output tensor.",
     "核函数写到了输出张量之外。"},
};

enum harness_status harness_fail(enum harness_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return status;
}

enum verdict harness_status_explain(int exit_code, struct message *reason)
{
    for (const struct meaning *row = MEANINGS; row < MEANINGS + G_N_ELEMENTS(MEANINGS); row++) {
        if ((int)row->status == exit_code) {
            message_format(reason->en, "%s", row->english);
            message_format(reason->zh, "%s", row->chinese);
            return row->verdict;
        }
    }
    MESSAGE_SET(reason, "The operator's code ended the program with status %d.",
                "算子代码以状态码 %d 结束了程序。", exit_code);
    return VERDICT_RUNTIME_ERROR;
}
