/* Flags and barriers, within a core and across cores. */
#include "kernels/model/api/sync.h"

#include "kernels/model/api/handles.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/report.h"
#include "kernels/model/time/timing.h"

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

struct signal *sync_send_signal(struct core *core, struct npu_site site, enum npu_pipe pipe)
{
    struct signal *signal = g_new0(struct signal, 1);
    instruction_issue(core,
                      &(struct instruction){NPU_OP_CrossCoreSetFlag, pipe, site, .signal = signal});
    signal->cycle = timing_pipe_idle_cycle(core, pipe);
    return signal;
}

void sync_take_signal(struct core *core, struct npu_site site, enum npu_pipe pipe, GQueue *signals)
{
    g_autofree struct signal *signal = g_queue_pop_head(signals);
    instruction_issue(
        core, &(struct instruction){NPU_OP_CrossCoreWaitFlag, pipe, site, .signal = signal});
}

static int event_count(const struct core *core)
{
    return core->soc->family->core == SOC_CORE_910A ? EVENT_LIMIT / 2 : EVENT_LIMIT;
}

static struct flag kernels_flag(const struct call *call, enum npu_pipe from, enum npu_pipe to,
                                int id)
{
    handles_require(call, from <= NPU_PIPE_ALL && to <= NPU_PIPE_ALL);
    REQUIRE(call, EVENT_ID, id >= 0 && id < event_count(call->core), id);
    return (struct flag){.from = from, .to = to, .id = id};
}

void npu_set_flag(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id)
{
    struct call call = call_within(site, "SetFlag");
    sync_set_flag(call.core, site, kernels_flag(&call, from, to, id));
}

void npu_wait_flag(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id)
{
    struct call call = call_within(site, "WaitFlag");
    sync_wait_flag(call.core, site, kernels_flag(&call, from, to, id));
}

int npu_event_take(struct npu_site site, enum npu_pipe from, enum npu_pipe to, bool reserve)
{
    struct call call = call_within(site, reserve ? "AllocEventID" : "FetchEventID");
    struct core *core = call.core;
    handles_require(&call, from < NPU_PIPE_ALL && to < NPU_PIPE_ALL);
    uint8_t *reserved = &core->registers.reserved_events[from][to];
    int id = __builtin_ctz(~(unsigned)*reserved);
    if (id >= event_count(core))
        REPORT_AND_STOP(core, site, FINDING_QUEUE_MISUSE,
                        "All %d ids of this event are taken. Give them back with ReleaseEventID.",
                        "该事件的 %d 个 ID 已全部占用。请用 ReleaseEventID 释放。",
                        event_count(core));
    *reserved |= reserve << id;
    core->usage.given_events[from][to] |= 1U << id;
    return id;
}

void npu_event_release(struct npu_site site, enum npu_pipe from, enum npu_pipe to, int id)
{
    struct call call = call_within(site, "ReleaseEventID");
    handles_require(&call, from < NPU_PIPE_ALL && to < NPU_PIPE_ALL);
    uint8_t *reserved = &call.core->registers.reserved_events[from][to];
    unsigned bit = id >= 0 && id < EVENT_LIMIT ? 1U << id : 0;
    REQUIRE(&call, EVENT_RELEASE, *reserved & bit, 0);
    *reserved &= ~bit;
}

void npu_pipe_barrier(struct npu_site site, enum npu_pipe pipe)
{
    struct call call = call_within(site, "PipeBarrier");
    handles_require(&call, pipe <= NPU_PIPE_ALL);
    REQUIRE(&call, SCALAR_BARRIER, pipe != NPU_PIPE_S, 0);
    instruction_issue(call.core, &(struct instruction){NPU_OP_PipeBarrier, pipe, .site = site});
}
