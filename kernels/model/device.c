#include "kernels/toolkit/include/npupool/device.h"

#include "common/dtype.h"
#include "kernels/model/check/check.h"
#include "kernels/model/crash.h"
#include "kernels/model/global_memory.h"
#include "kernels/model/report.h"

_Static_assert((int)NPU_FLOAT16 == DTYPE_FLOAT16 && (int)NPU_BOOL == DTYPE_BOOL &&
                   (int)NPU_BFLOAT16 == DTYPE_BFLOAT16,
               "Kernels and the host number the types alike.");

enum {
    BLOCK_LIMIT = 65535,
};

static const struct soc *preferred_soc;
static const char *required_name;

void npu_prefer_soc(const char *spelling)
{
    if (!preferred_soc)
        preferred_soc = soc_find(spelling);
}

void npu_require_soc(const char *name)
{
    if (!required_name)
        required_name = g_intern_string(name);
}

static bool can_stand_in(const struct soc *soc, const struct soc *required)
{
    bool is_any_of_family = g_str_equal(required_name, required->family->name);
    return soc && is_any_of_family && soc->family->core == required->family->core;
}

static const struct soc *device_soc(void)
{
    const char *spelling = g_getenv("NPUPOOL_SOC");
    const struct soc *chosen = spelling ? soc_find(spelling) : NULL;
    const struct soc *required = required_name ? soc_find(required_name) : NULL;
    if (required && !can_stand_in(chosen, required))
        return required;
    return chosen ? chosen : preferred_soc ? preferred_soc : soc_find("Ascend910B1");
}

const char *npu_soc_name(void)
{
    return device_soc()->name;
}

static int refuse_block_count(uint32_t blocks)
{
    struct message message;
    MESSAGE_SET(
        &message, "The kernel was launched with %u blocks. Give SetBlockDim a number from 1 to %d.",
        "核函数以 %u 个 block 启动。SetBlockDim 的取值应在 1 到 %d 之间。", blocks, BLOCK_LIMIT);
    report_crash((struct npu_site){0}, &message);
    return -1;
}

int npu_launch(const struct npu_launch *launch)
{
    if (launch->blocks == 0 || launch->blocks > BLOCK_LIMIT)
        return refuse_block_count(launch->blocks);

    global_memory_lock();
    check_begin_launch(launch);
    crash_catch_signals();
    int status = scheduler_run(device_soc(), launch);
    crash_release_signals();
    check_end_launch(status == 0);
    report_launch(launch);
    global_memory_unlock();
    return status;
}
