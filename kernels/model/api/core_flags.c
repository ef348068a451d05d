/*
 * CrossCoreSetFlag, CrossCoreWaitFlag and SyncAll. Once every core of a group has set a flag, each
 * core that the group signals gets it once.
 */
#include "kernels/model/api/signal_spaces.h"
#include "kernels/model/api/sync.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/report.h"
#include "kernels/model/time/timing.h"

enum {
    COUNTER_LIMIT = 15,
    /* Signals take memory, so a core that is this far ahead of its group lets the others run. */
    LEAD_LIMIT = 1024,
    /* The flags that these use on a card, one bit each. */
    BARRIER_FLAGS = 0xf << 11,
    FIRST_MATMUL_FLAGS = 3,
};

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

/* Cores run side by side on a card, so a counter is full only if its core cannot take from it. */
static void let_receivers_catch_up(struct core *sender, unsigned mode, unsigned id)
{
    const struct core *other;
    for (size_t i = 0; (other = scheduler_core_at(i)); i++)
        if (receives(sender, other, mode, id) &&
            other->received_flags[received_id(sender, mode, id)].length >= COUNTER_LIMIT)
            scheduler_yield(sender);
}

static void deliver_if_complete(const struct call *call, unsigned mode, unsigned id)
{
    let_receivers_catch_up(call->core, mode, id);
    const struct core *sender = call->core;
    struct core *other;
    for (size_t i = 0; (other = scheduler_core_at(i)); i++)
        if (sends_with(sender, other, mode) && g_queue_is_empty(unanswered(other, mode, id)))
            return;
    struct signal all = {0};
    for (size_t i = 0; (other = scheduler_core_at(i)); i++) {
        if (!sends_with(sender, other, mode))
            continue;
        g_autofree struct signal *one = g_queue_pop_head(unanswered(other, mode, id));
        signal_join(&all, one);
    }
    for (size_t i = 0; (other = scheduler_core_at(i)); i++) {
        if (!receives(sender, other, mode, id))
            continue;
        GQueue *received = &other->received_flags[received_id(sender, mode, id)];
        g_queue_push_tail(received, g_memdup2(&all, sizeof all));
        other->received_site = call->site;
        REQUIRE(call, CORE_FLAG_COUNT, received->length <= COUNTER_LIMIT, 0);
    }
}

static bool is_mixed(const struct npu_launch *launch)
{
    return launch->kind == NPU_KERNEL_MIX_1_1 || launch->kind == NPU_KERNEL_MIX_1_2;
}

/* A card reads only an id's low bits. */
static unsigned id_on_card(const struct call *call, unsigned id, bool may_name_second_core)
{
    const struct core *core = call->core;
    bool has_two_sets =
        may_name_second_core && core->is_cube && core->soc->family->core == SOC_CORE_950;
    unsigned taken = id % (has_two_sets ? 2 * CORE_FLAG_LIMIT : CORE_FLAG_LIMIT);
    REQUIRE(call, CORE_FLAG_ID, taken == id, id, taken);
    return taken;
}

static void check_mode(const struct call *call, unsigned mode, enum npu_pipe pipe)
{
    const struct core *core = call->core;
    bool is_single = mode == MODE_ONE_VECTOR_CORE;
    handles_require(call, pipe <= NPU_PIPE_ALL);
    REQUIRE(call, CORE_FLAG_MODE,
            mode <= MODE_WITHIN_BLOCK || (is_single && core->soc->family->core == SOC_CORE_950),
            mode);
    REQUIRE(call, CORE_FLAG_KERNEL,
            is_single ? core->launch->kind == NPU_KERNEL_MIX_1_2
                      : mode == MODE_SAME_KIND || is_mixed(core->launch),
            0);
    REQUIRE(call, CORE_FLAG_PIPE, pipe != NPU_PIPE_ALL && (pipe != NPU_PIPE_S || is_single), 0);
}

static void check_id_is_free(const struct call *call, unsigned mode, unsigned id)
{
    struct core *core = call->core;
    unsigned taken = (core->usage.has_synced_by_flags ? BARRIER_FLAGS : 0) |
                     (core->shared_products > 0 ? FIRST_MATMUL_FLAGS : 0);
    REQUIRE(call, CORE_FLAG_TAKEN, !(taken >> id & 1), id);
    core->usage.core_flags |= 1U << id;
    for (unsigned other = 0; other < CORE_FLAG_MODES; other++)
        REQUIRE(call, CORE_FLAG_SWITCH,
                other == mode || g_queue_is_empty(unanswered(core, other, id)), 0);
}

void npu_set_core_flag(struct npu_site site, unsigned mode, enum npu_pipe pipe, unsigned id)
{
    struct call call = call_within(site, "CrossCoreSetFlag");
    struct core *core = call.core;
    check_mode(&call, mode, pipe);
    id = id_on_card(&call, id, mode == MODE_ONE_VECTOR_CORE);
    if (mode != MODE_ONE_VECTOR_CORE)
        check_id_is_free(&call, mode, id);
    if (pipe == NPU_PIPE_ALL) {
        npu_pipe_barrier(site, pipe);
        pipe = NPU_PIPE_S;
    }
    if (unanswered(core, mode, id)->length >= LEAD_LIMIT)
        scheduler_yield(core);
    g_queue_push_tail(unanswered(core, mode, id), sync_send_signal(core, site, pipe));
    deliver_if_complete(&call, mode, id);
}

/* Only the 950 can hold a single pipe. To hold the scalar unit is to hold them all. */
void npu_wait_core_flag(struct npu_site site, enum npu_pipe pipe, unsigned id)
{
    struct call call = call_within(site, "CrossCoreWaitFlag");
    struct core *core = call.core;
    GQueue *received = &core->received_flags[id_on_card(&call, id, true)];
    if (!scheduler_wait_for(core, received))
        REPORT_AND_STOP(
            core, site, FINDING_DEADLOCK,
            "CrossCoreWaitFlag waits for flag %u, which never comes. Every core that its mode "
            "involves must call CrossCoreSetFlag with that id.",
            "CrossCoreWaitFlag 等待的标记 %u 永远不会到来。该模式涉及的每个核都必须用同一 ID 调用 CrossCoreSetFlag。",
            id);
    bool holds_one = core->soc->family->core == SOC_CORE_950 && (unsigned)pipe < NPU_PIPE_ALL;
    sync_take_signal(core, site, holds_one ? pipe : NPU_PIPE_S, received);
}

static uint32_t cores_at_barrier(const struct npu_launch *launch, bool vector_cores_only)
{
    unsigned vector_cores = launch->kind == NPU_KERNEL_MIX_1_2 ? 2 : 1;
    return launch->blocks * (vector_cores + (is_mixed(launch) && !vector_cores_only));
}

static void check_barrier_by_flags(const struct call *call, bool vector_cores_only)
{
    struct core *core = call->core;
    unsigned clashes = core->usage.core_flags & BARRIER_FLAGS;
    REQUIRE(call, BARRIER_WITH_CUBES, vector_cores_only || core->launch->kind != NPU_KERNEL_VECTOR,
            0);
    REQUIRE(call, CORE_FLAG_TAKEN, !clashes, __builtin_ctz(clashes));
    core->usage.has_synced_by_flags = true;
}

static void check_barrier_in_memory(const struct call *call, const struct npu_signal_spaces *spaces,
                                    int32_t participants)
{
    int64_t cores = cores_at_barrier(call->core->launch, true);
    REQUIRE(call, BARRIER_CORES, participants >= 0 && participants <= cores, participants, cores);
    int64_t slots = MIN(participants ? participants : cores, call->core->launch->blocks);
    signal_spaces_check(call, spaces, slots, slots);
    signal_spaces_check_cleared(call, spaces, 0, slots);
}

void npu_sync_all(struct npu_site site, bool vector_cores_only,
                  const struct npu_signal_spaces *spaces, int32_t participants)
{
    struct call call = call_begin(site, "SyncAll");
    struct core *core = call.core;
    if (vector_cores_only && !core->is_vector)
        return;
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    if (!spaces)
        check_barrier_by_flags(&call, vector_cores_only);
    else if (core->is_vector)
        check_barrier_in_memory(&call, spaces, participants);
    instruction_check(core,
                      &(struct instruction){NPU_OP_CrossCoreSetFlag, NPU_PIPE_S, .site = site});
    timing_reach_barrier(core);
    if (scheduler_reach_barrier(core, site,
                                participants ? (uint32_t)participants
                                             : cores_at_barrier(core->launch, vector_cores_only)))
        timing_open_barrier();
    scheduler_yield(core);
    instruction_issue(core, &(struct instruction){NPU_OP_SyncAll, NPU_PIPE_ALL, .site = site});
}
