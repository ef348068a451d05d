#include "kernels/model/check/order.h"

#include "kernels/model/check/flags.h"
#include "kernels/model/check/state.h"

/* All arrivals at a SyncAll so far, and those up to the latest that has opened. */
static struct signal arrived, opened;

void order_begin_launch(void)
{
    arrived = opened = (struct signal){0};
}

/* A Matmul's message takes so long that whatever its sender had begun is over. */
static void send(const struct core *core, const struct instruction *set, struct signal *signal)
{
    struct core_checks *checks = core->checks;
    flags_count_instruction(checks->flags, NPU_PIPE_S);
    const uint64_t *before = flags_finished_before(checks->flags, set->pipe);
    signal_join(signal, &checks->known);
    for (enum npu_pipe pipe = 0; pipe < NPU_PIPE_ALL; pipe++) {
        uint64_t issued = flags_issued(checks->flags, pipe);
        bool is_over = pipe == set->pipe || pipe == NPU_PIPE_S || set->routine;
        uint32_t *finished = &signal->finished[core->index][pipe];
        *finished = MAX(*finished, is_over ? issued : before[pipe]);
        checks->issued_at_signal[pipe] = MIN(issued, (1U << ORDER_ISSUED_BITS) - 1);
    }
    if (set->routine)
        flags_order(checks->flags, set->pipe, NPU_PIPE_S);
}

static void receive(const struct core *core, const struct instruction *wait,
                    const struct signal *signal)
{
    struct core_checks *checks = core->checks;
    signal_join(&checks->known, signal);
    checks->waits++;
    /* An answer to the core's own flag orders its pipes too. */
    if (!wait->routine)
        flags_await(checks->flags, signal->finished[core->index]);
}

static void leave_barrier(const struct core *core, const struct instruction *barrier)
{
    /* The first core to leave may reach the next barrier before the others have left this one. */
    if (opened.finished[core->index][NPU_PIPE_S] < arrived.finished[core->index][NPU_PIPE_S])
        opened = arrived;
    receive(core, barrier, &opened);
    core->checks->known.follows_polling = false;
}

void order_follow(const struct core *core, const struct instruction *instruction)
{
    enum npu_operation operation = instruction->operation;
    if (operation == NPU_OP_CrossCoreSetFlag)
        send(core, instruction, instruction->signal ?: &arrived);
    else if (operation == NPU_OP_CrossCoreWaitFlag)
        receive(core, instruction, instruction->signal);
    else if (operation == NPU_OP_SyncAll)
        leave_barrier(core, instruction);
    /* A core that skips its cache may be polling. In `cpu` mode that shows only as a flush. */
    else if ((operation == NPU_OP_DataCacheCleanAndInvalid && !core_is_confined(core)) ||
             instruction->route == ROUTE_UNCACHED)
        core->checks->known.follows_polling = true;
}

union visit order_visit(const struct core *core, enum npu_pipe pipe, struct npu_site site)
{
    return (union visit){.exists = true,
                         .core = core->index,
                         .pipe = pipe,
                         .block = core_block_index(core),
                         .line = site.line,
                         .issued = core->checks->issued_at_signal[pipe]};
}

bool order_races(const struct core *core, union visit other)
{
    return other.exists && other.core != core->index &&
           core->checks->known.finished[other.core][other.pipe] <= other.issued;
}
