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
        if (is_over && checks->views)
            signal_join(signal, &checks->views[pipe].known);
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
    enum npu_pipe held = wait->pipe == NPU_PIPE_ALL ? NPU_PIPE_S : wait->pipe;
    if (held != NPU_PIPE_S) {
        checks->views = checks->views ?: g_new0(struct pipe_view, NPU_PIPE_ALL);
        uint64_t number = flags_count_instruction(checks->flags, held);
        for (struct pipe_view *view = checks->views; view < checks->views + NPU_PIPE_ALL; view++)
            if (view != &checks->views[held] && !view->unseen[held])
                view->unseen[held] = number;
        checks->known.follows_polling |= signal->follows_polling;
    }
    signal_join(held == NPU_PIPE_S ? &checks->known : &checks->views[held].known, signal);
    checks->waits++;
    /* An answer to the core's own flag orders its pipes too. */
    if (!wait->routine)
        flags_await(checks->flags, held, signal->finished[core->index]);
}

static void leave_barrier(const struct core *core, const struct instruction *barrier)
{
    /* The first core to leave may reach the next barrier before the others have left this one. */
    if (opened.finished[core->index][NPU_PIPE_S] < arrived.finished[core->index][NPU_PIPE_S])
        opened = arrived;
    receive(core, barrier, &opened);
    core->checks->known.follows_polling = false;
}

/* A pipe that comes after one wait of another is credited with the later ones too. */
static void take_view(struct core_checks *checks, enum npu_pipe pipe)
{
    struct pipe_view *view = &checks->views[pipe];
    const uint64_t *before = flags_finished_before(checks->flags, pipe);
    for (enum npu_pipe other = 0; other < NPU_PIPE_ALL; other++) {
        if (view->unseen[other] && before[other] >= view->unseen[other]) {
            signal_join(&view->known, &checks->views[other].known);
            view->unseen[other] = 0;
        }
    }
    checks->view = view;
}

void order_follow(const struct core *core, const struct instruction *instruction)
{
    enum npu_operation operation = instruction->operation;
    if (core->checks->views && instruction->pipe != NPU_PIPE_ALL)
        take_view(core->checks, instruction->pipe);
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
    const struct pipe_view *view = core->checks->view;
    return other.exists && other.core != core->index &&
           core->checks->known.finished[other.core][other.pipe] <= other.issued &&
           (!view || view->known.finished[other.core][other.pipe] <= other.issued);
}
