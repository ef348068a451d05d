/* Chooses the chip, and takes a launch from its first block to its report. */
#include "kernels/interface/npupool/device.h"

#include "common/dtype.h"
#include "kernels/model/check/check.h"
#include "kernels/model/execute/execute.h"
#include "kernels/model/launch/crash.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/global_memory.h"
#include "kernels/model/machine/report.h"
#include "kernels/model/threads/backlog.h"
#include "kernels/model/time/timing.h"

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

static void call_kernel(const struct core *core)
{
    const struct npu_launch *launch = core->launch;
    if (!launch->program)
        launch->entry(launch->context);
    else if (core->is_vector)
        launch->program->vector_entry();
    else
        launch->program->cube_entry();
}

static void run_block(struct core *core)
{
    instruction_wipe_memories(core);
    check_begin_block(core);
    timing_begin_block(core);
    call_kernel(core);
    timing_end_block(core);
    check_end_block(core);
}

static void report_deadlock(const struct deadlock *deadlock)
{
    const struct core *core = deadlock->core;
    if (core->launch->blocks > deadlock->blocks_at_once)
        REPORT(core, deadlock->site, FINDING_DEADLOCK, SEVERITY_ERROR,
               "SyncAll waits for %u blocks, but %s runs only %u at once, so it never ends. "
               "Launch no more blocks than GetCoreNumAiv gives.",
               "SyncAll 等待 %u 个 block，但 %s 同时只能运行 %u 个，因此永远等不到。"
               "启动的 block 数不要超过 GetCoreNumAiv 的返回值。",
               deadlock->participants, core->soc->name, deadlock->blocks_at_once);
    else
        REPORT(core, deadlock->site, FINDING_DEADLOCK, SEVERITY_ERROR,
               "SyncAll waits for %u blocks, but only %u reach it. "
               "Every block must call it the same number of times, even one with no work.",
               "SyncAll 等待 %u 个 block，但只有 %u 个执行到这里。"
               "每个 block 调用它的次数必须相同，没有任务的 block 也不例外。",
               deadlock->participants, deadlock->arrivals);
}

static int run_cores(const struct soc *soc, const struct npu_launch *launch)
{
    size_t core_count = scheduler_begin(soc, launch, run_block);
    timing_begin_launch(soc, launch, core_count);
    backlog_begin_launch(core_count, instruction_execute);
    struct deadlock deadlock;
    int status = scheduler_run(&deadlock);
    backlog_settle();
    timing_end_launch(status == 0);
    if (deadlock.core)
        report_deadlock(&deadlock);
    scheduler_end();
    return status;
}

int npu_launch(const struct npu_launch *launch)
{
    if (launch->blocks == 0 || launch->blocks > BLOCK_LIMIT)
        return refuse_block_count(launch->blocks);

    global_memory_lock();
    check_begin_launch(launch);
    crash_catch_signals();
    int status = run_cores(device_soc(), launch);
    crash_release_signals();
    check_end_launch(status == 0);
    report_launch(launch);
    global_memory_unlock();
    return status;
}
