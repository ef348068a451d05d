/* Flags and barriers, within a core and across cores. */
#include "kernels/model/api/sync.h"

#include "kernels/model/report.h"

void sync_set_flag(struct core *core, struct npu_site site, struct flag flag)
{
    instruction_issue(core, &(struct instruction){NPU_OP_SetFlag, flag.from, site, .flag = flag});
}

void sync_imply_flag(struct core *core, struct npu_site site, enum npu_pipe from, enum npu_pipe to)
{
    instruction_issue(core, &(struct instruction){NPU_OP_ImpliedFlag, to, site,
                                                  .flag = {.from = from, .to = to}});
}

void sync_wait_flag(struct core *core, struct npu_site site, struct flag flag)
{
    instruction_issue(core, &(struct instruction){NPU_OP_WaitFlag, flag.to, site, .flag = flag});
}

/* The hardware reads only the id's low bits. */
static struct flag kernels_flag(enum npu_pipe from, enum npu_pipe to, int id)
{
    return (struct flag){.from = from, .to = to, .id = id & (EVENT_LIMIT - 1)};
}

void npu_set_flag(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id)
{
    sync_set_flag(scheduler_core(), site, kernels_flag(from, to, id));
}

void npu_wait_flag(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id)
{
    sync_wait_flag(scheduler_core(), site, kernels_flag(from, to, id));
}

int npu_event_take(struct npu_site site, enum npu_pipe from, enum npu_pipe to, bool reserve)
{
    struct core *core = scheduler_core();
    uint8_t *reserved = &core->registers.reserved_events[from][to];
    int id = __builtin_ctz(~(unsigned)*reserved);
    if (id >= EVENT_LIMIT)
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "All %d ids of this event are taken. Give them back with ReleaseEventID.",
                        "该事件的 %d 个 ID 已全部占用。请用 ReleaseEventID 释放。", EVENT_LIMIT);
    *reserved |= reserve << id;
    return id;
}

void npu_event_release(enum npu_pipe from, enum npu_pipe to, int id)
{
    scheduler_core()->registers.reserved_events[from][to] &= ~(1U << (id & (EVENT_LIMIT - 1)));
}

void npu_pipe_barrier(struct npu_site site, enum npu_pipe pipe)
{
    instruction_issue(scheduler_core(),
                      &(struct instruction){NPU_OP_PipeBarrier, pipe, .site = site});
}

static uint32_t cores_at_barrier(const struct npu_launch *launch, bool vector_cores_only)
{
    bool mixed = launch->kind == NPU_KERNEL_MIX_1_1 || launch->kind == NPU_KERNEL_MIX_1_2;
    unsigned vector_cores = launch->kind == NPU_KERNEL_MIX_1_2 ? 2 : 1;
    return launch->blocks * (vector_cores + (mixed && !vector_cores_only));
}

void npu_sync_all(struct npu_site site, bool vector_cores_only, uint32_t participants)
{
    struct core *core = scheduler_core();
    if (vector_cores_only && !core->is_vector)
        return;
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    scheduler_barrier(core, site,
                      participants ? participants
                                   : cores_at_barrier(core->launch, vector_cores_only));
    instruction_issue(core, &(struct instruction){NPU_OP_SyncAll, NPU_PIPE_ALL, .site = site});
}
