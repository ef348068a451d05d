/*
 * CrossCoreSetFlag and CrossCoreWaitFlag. Once every core of a group has set a flag, each core
 * that the group signals gets it once.
 */
#include "kernels/model/report.h"
#include "kernels/model/time/timing.h"

enum core_flag_mode {
    MODE_SAME_KIND = 0,
    MODE_VECTOR_PAIR = 1,
    MODE_WITHIN_BLOCK = 2,
    MODE_ONE_VECTOR_CORE = 4,
};

static bool sends_with(const struct core *sender, const struct core *other, unsigned mode)
{
    if (mode == MODE_ONE_VECTOR_CORE)
        return other == sender;
    return other->is_cube == sender->is_cube &&
           (mode == MODE_SAME_KIND || other->group == sender->group);
}

/* In the 950's mode, a cube core's ids from 16 on stand for its second vector core. */
static bool receives(const struct core *sender, const struct core *other, unsigned mode,
                     unsigned id)
{
    if (mode < MODE_WITHIN_BLOCK)
        return sends_with(sender, other, mode);
    return other->group == sender->group && other->is_cube != sender->is_cube &&
           (mode == MODE_WITHIN_BLOCK || other->is_cube ||
            other->sub_block == id / CORE_FLAG_LIMIT);
}

static unsigned received_id(const struct core *sender, unsigned mode, unsigned id)
{
    return id % CORE_FLAG_LIMIT +
           (mode == MODE_ONE_VECTOR_CORE ? sender->sub_block * CORE_FLAG_LIMIT : 0);
}

static GQueue *unanswered(struct core *core, unsigned mode, unsigned id)
{
    return &core->sent_flags[MIN(mode, MODE_WITHIN_BLOCK)][id % CORE_FLAG_LIMIT];
}

static void deliver_if_complete(const struct core *sender, unsigned mode, unsigned id)
{
    struct core *other;
    for (size_t i = 0; (other = scheduler_core_at(i)); i++)
        if (sends_with(sender, other, mode) && g_queue_is_empty(unanswered(other, mode, id)))
            return;
    size_t cycle = 0;
    for (size_t i = 0; (other = scheduler_core_at(i)); i++) {
        size_t set_at = sends_with(sender, other, mode)
                            ? GPOINTER_TO_SIZE(g_queue_pop_head(unanswered(other, mode, id)))
                            : 0;
        cycle = MAX(cycle, set_at);
    }
    for (size_t i = 0; (other = scheduler_core_at(i)); i++)
        if (receives(sender, other, mode, id))
            g_queue_push_tail(&other->received_flags[received_id(sender, mode, id)],
                              GSIZE_TO_POINTER(cycle));
}

void npu_set_core_flag(struct npu_site site, unsigned mode, enum npu_pipe pipe, unsigned id)
{
    struct core *core = scheduler_core();
    if (pipe == NPU_PIPE_ALL) {
        npu_pipe_barrier(site, pipe);
        pipe = NPU_PIPE_S;
    }
    instruction_issue(core, &(struct instruction){NPU_OP_CrossCoreSetFlag, pipe, .site = site});
    g_queue_push_tail(unanswered(core, mode, id),
                      GSIZE_TO_POINTER(timing_pipe_idle_cycle(core, pipe)));
    deliver_if_complete(core, mode, id);
}

void npu_wait_core_flag(struct npu_site site, unsigned id)
{
    struct core *core = scheduler_core();
    GQueue *received = &core->received_flags[id % G_N_ELEMENTS(core->received_flags)];
    if (!scheduler_wait_for(core, received))
        REPORT_AND_STOP(
            core, site, FINDING_DEADLOCK,
            "CrossCoreWaitFlag waits for flag %u, which never comes. Every core that its mode "
            "involves must call CrossCoreSetFlag with that id.",
            "CrossCoreWaitFlag 等待的标记 %u 永远不会到来。该模式涉及的每个核都必须用同一 ID 调用 CrossCoreSetFlag。",
            id);
    instruction_issue(
        core, &(struct instruction){NPU_OP_CrossCoreWaitFlag, NPU_PIPE_S, site,
                                    .signal_cycle = GPOINTER_TO_SIZE(g_queue_pop_head(received))});
}
