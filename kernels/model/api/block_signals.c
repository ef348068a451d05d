/* Signals from one vector block to another: IBSet and IBWait, and the turns of WaitPreBlock. */
#include "kernels/model/api/signal_spaces.h"
#include "kernels/model/api/sync.h"
#include "kernels/model/machine/report.h"

enum {
    /* Passes the turn from block to block. A kernel's own events are not negative. */
    TURN_EVENT = -1,
};

static void free_queue(void *queue)
{
    g_queue_free_full(queue, g_free);
}

/* The launch's first core keeps them all, each a `struct signal`. */
static GQueue *signals_of(uint32_t block, int32_t event)
{
    struct core *keeper = scheduler_core_at(0);
    if (!keeper->block_signals)
        keeper->block_signals = g_hash_table_new_full(NULL, NULL, NULL, free_queue);
    void *key = GSIZE_TO_POINTER((uint64_t)block << 32 | (uint32_t)event);
    if (!g_hash_table_contains(keeper->block_signals, key))
        g_hash_table_insert(keeper->block_signals, key, g_queue_new());
    return g_hash_table_lookup(keeper->block_signals, key);
}

static void send(struct core *core, struct npu_site site, uint32_t block, int32_t event)
{
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    g_queue_push_tail(signals_of(block, event), sync_send_signal(core, site, NPU_PIPE_S));
}

static void await(struct core *core, struct npu_site site, uint32_t block, int32_t event)
{
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    GQueue *signals = signals_of(block, event);
    if (!scheduler_wait_for(core, signals))
        REPORT_AND_STOP(core, site, FINDING_DEADLOCK,
                        "This waits for another block's signal, which never comes. Give each "
                        "IBWait an IBSet with the same block and event, and each WaitPreBlock a "
                        "NotifyNextBlock.",
                        "这里等待的其他 block 的信号永远不会到来。每个 IBWait 都要有 block 和事件 "
                        "ID 相同的 IBSet，每个 WaitPreBlock 都要有对应的 NotifyNextBlock。");
    sync_take_signal(core, site, NPU_PIPE_S, signals);
}

static int64_t vector_blocks(const struct call *call)
{
    const struct core *core = call->core;
    int64_t blocks = (int64_t)core->launch->blocks * core_sub_block_count(core);
    int64_t cores = soc_vector_block_limit(core->soc);
    REQUIRE(call, SIGNAL_CORES, blocks <= cores, blocks, cores);
    return blocks;
}

void npu_signal_block(struct npu_site site, const struct npu_signal_spaces *spaces, int32_t block,
                      int32_t event, bool waits)
{
    struct call call = call_begin(site, waits ? "IBWait" : "IBSet");
    if (!call.core->is_vector)
        return;
    int64_t blocks = vector_blocks(&call), slot = blocks * (uint32_t)event + block;
    REQUIRE(&call, SIGNAL_BLOCK, block >= 0 && block < blocks, block, blocks);
    signal_spaces_check(&call, spaces, slot + 1, 1);
    if (waits) {
        await(call.core, site, block, event);
        return;
    }
    signal_spaces_check_cleared(&call, spaces, slot, 1);
    send(call.core, site, block, event);
}

void npu_take_turns(struct npu_site site, const struct npu_signal_spaces *spaces,
                    enum npu_turn_step step)
{
    struct call call = call_begin(site, step == NPU_TURNS_BEGIN  ? "InitDetermineComputeWorkspace"
                                        : step == NPU_TURN_AWAIT ? "WaitPreBlock"
                                                                 : "NotifyNextBlock");
    struct core *core = call.core;
    if (!core->is_vector)
        return;
    int64_t blocks = vector_blocks(&call);
    signal_spaces_check(&call, spaces, blocks, blocks + 1);
    uint32_t block = core_block_index(core);
    core->usage.turn_site = site;
    core->usage.open_turns += (step == NPU_TURN_AWAIT) - (step == NPU_TURN_PASS);
    if (step == NPU_TURN_AWAIT)
        await(core, site, block, TURN_EVENT);
    else if (step == NPU_TURN_PASS)
        send(core, site, (block + 1) % blocks, TURN_EVENT);
    else if (block == 0)
        send(core, site, 0, TURN_EVENT);
}
