/* Signals from one vector block to another: IBSet and IBWait, and the turns of WaitPreBlock. */
#include "kernels/model/report.h"
#include "kernels/model/time/timing.h"

static void free_queue(void *queue)
{
    g_queue_free(queue);
}

/* The launch's first core keeps them all, each as the cycle at which it was sent. */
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

void npu_send_signal(struct npu_site site, uint32_t block, int32_t event)
{
    struct core *core = scheduler_core();
    if (!core->is_vector)
        return;
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    instruction_issue(core,
                      &(struct instruction){NPU_OP_CrossCoreSetFlag, NPU_PIPE_S, .site = site});
    g_queue_push_tail(signals_of(block, event),
                      GSIZE_TO_POINTER(timing_pipe_idle_cycle(core, NPU_PIPE_S)));
}

void npu_await_signal(struct npu_site site, uint32_t block, int32_t event)
{
    struct core *core = scheduler_core();
    if (!core->is_vector)
        return;
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    GQueue *signals = signals_of(block, event);
    if (!scheduler_wait_for(core, signals))
        REPORT_AND_STOP(core, site, FINDING_DEADLOCK,
                        "This waits for another block's signal, which never comes. Give each "
                        "IBWait an IBSet with the same block and event, and each WaitPreBlock a "
                        "NotifyNextBlock.",
                        "这里等待的其他 block 的信号永远不会到来。每个 IBWait 都要有 block 和事件 "
                        "ID 相同的 IBSet，每个 WaitPreBlock 都要有对应的 NotifyNextBlock。");
    instruction_issue(
        core, &(struct instruction){NPU_OP_CrossCoreWaitFlag, NPU_PIPE_S, site,
                                    .signal_cycle = GPOINTER_TO_SIZE(g_queue_pop_head(signals))});
}
