#include "kernels/model/machine/scheduler.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "common/message.h"
#include "kernels/interface/npupool/reach.h"

enum {
    STACK_BYTES = 2 << 20,
    /* Wide enough that a large array on an overflowing stack does not step over it. */
    STACK_GUARD_BYTES = 1 << 20,
};

struct task {
    struct core *core;
    ucontext_t context;
    uint8_t *stack;
    bool finished;
    /* It may go on once this many barriers have opened. */
    uint64_t awaited_barriers;
    struct npu_site barrier_site;
    GQueue *awaited_queue;
};

struct schedule {
    ucontext_t context;
    void (*run_block)(struct core *core);
    struct task *tasks;
    size_t task_count;
    uint32_t blocks_at_once;
    uint32_t barrier_arrivals, barrier_participants;
    uint64_t opened_barriers;
    bool stopped;
};

uint64_t *npu_operation_counter;
_Thread_local struct core *running_core;
static _Thread_local struct schedule *schedule;

struct core *scheduler_core(void)
{
    if (!running_core) {
        g_printerr("%s\n", LOCALIZED("Host code made a call that only a kernel may make.",
                                     "Host 侧代码调用了只能在核函数中使用的接口。"));
        abort();
    }
    return running_core;
}

static void run_blocks(void)
{
    struct core *core = running_core;
    struct task *task = &schedule->tasks[core->index];
    const struct npu_launch *launch = core->launch;
    for (uint64_t block = core->group; block < launch->blocks; block += schedule->blocks_at_once) {
        core_begin_block(core, block);
        schedule->run_block(core);
    }
    task->finished = true;
}

static void start_task(struct task *task)
{
    task->stack = mmap(NULL, STACK_GUARD_BYTES + STACK_BYTES, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (task->stack == MAP_FAILED ||
        mprotect(task->stack + STACK_GUARD_BYTES, STACK_BYTES, PROT_READ | PROT_WRITE) < 0)
        g_error("no memory for a core's stack");
    getcontext(&task->context);
    task->context.uc_stack =
        (stack_t){.ss_sp = task->stack + STACK_GUARD_BYTES, .ss_size = STACK_BYTES};
    task->context.uc_link = &schedule->context;
    makecontext(&task->context, run_blocks, 0);
}

/* The cores that run one block: a cube core, vector cores, or one core that is both. */
static unsigned cores_per_block(const struct soc *soc, enum npu_kernel_kind kind)
{
    if (!soc->family->split_cores)
        return 1;
    return kind == NPU_KERNEL_MIX_1_2 ? 3 : kind == NPU_KERNEL_MIX_1_1 ? 2 : 1;
}

static void create_tasks(const struct soc *soc, const struct npu_launch *launch)
{
    bool uses_cube = launch->kind != NPU_KERNEL_VECTOR;
    unsigned group = cores_per_block(soc, launch->kind);
    unsigned limit = uses_cube ? soc->cube_cores : soc_vector_block_limit(soc);
    schedule->blocks_at_once = MIN(limit, launch->blocks);
    schedule->task_count = schedule->blocks_at_once * group;
    schedule->tasks = g_new0(struct task, schedule->task_count);
    for (unsigned i = 0; i < schedule->task_count; i++) {
        struct core *core = core_new(soc, launch, i);
        bool leads_with_cube = uses_cube && i % group == 0;
        core->is_cube = leads_with_cube || !soc->family->split_cores;
        core->is_vector = !leads_with_cube || !soc->family->split_cores;
        core->sub_block = i % group == 2;
        schedule->tasks[i].core = core;
        core->group = i / group;
        start_task(&schedule->tasks[i]);
    }
}

/* Returns whether any core could run. */
static bool give_each_core_a_turn(void)
{
    bool ran = false;
    for (size_t i = 0; i < schedule->task_count && !schedule->stopped; i++) {
        struct task *task = &schedule->tasks[i];
        if (task->finished || task->awaited_barriers > schedule->opened_barriers ||
            (task->awaited_queue && g_queue_is_empty(task->awaited_queue)))
            continue;
        running_core = task->core;
        npu_operation_counter = &task->core->scalar_operations;
        swapcontext(&schedule->context, &task->context);
        running_core = NULL;
        ran = true;
    }
    return ran;
}

/* When nothing can run, a core that waits for a queue goes on, to report that it is empty. */
static bool disappoint_a_waiter(void)
{
    for (size_t i = 0; i < schedule->task_count && !schedule->stopped; i++)
        if (g_steal_pointer(&schedule->tasks[i].awaited_queue))
            return true;
    return false;
}

size_t scheduler_begin(const struct soc *soc, const struct npu_launch *launch,
                       void (*run_block)(struct core *core))
{
    schedule = g_new0(struct schedule, 1);
    schedule->run_block = run_block;
    create_tasks(soc, launch);
    return schedule->task_count;
}

int scheduler_run(struct deadlock *deadlock)
{
    while (give_each_core_a_turn() || disappoint_a_waiter())
        continue;
    *deadlock = (struct deadlock){0};
    for (size_t i = 0; i < schedule->task_count && !schedule->stopped; i++) {
        const struct task *task = &schedule->tasks[i];
        if (task->finished)
            continue;
        *deadlock = (struct deadlock){task->core, task->barrier_site, schedule->barrier_arrivals,
                                      schedule->barrier_participants, schedule->blocks_at_once};
        return -1;
    }
    return schedule->stopped ? -1 : 0;
}

void scheduler_end(void)
{
    for (size_t i = 0; i < schedule->task_count; i++) {
        munmap(schedule->tasks[i].stack, STACK_GUARD_BYTES + STACK_BYTES);
        core_free(schedule->tasks[i].core);
    }
    g_free(schedule->tasks);
    g_clear_pointer(&schedule, g_free);
}

G_GNUC_NO_INLINE void scheduler_yield(struct core *core)
{
    swapcontext(&schedule->tasks[core->index].context, &schedule->context);
}

struct core *scheduler_core_at(size_t index)
{
    return index < schedule->task_count ? schedule->tasks[index].core : NULL;
}

bool scheduler_wait_for(struct core *core, GQueue *queue)
{
    struct task *task = &schedule->tasks[core->index];
    task->awaited_queue = queue;
    if (g_queue_is_empty(queue))
        scheduler_yield(core);
    task->awaited_queue = NULL;
    return !g_queue_is_empty(queue);
}

bool scheduler_reach_barrier(struct core *core, struct npu_site site, uint32_t participants)
{
    struct task *task = &schedule->tasks[core->index];
    task->awaited_barriers = schedule->opened_barriers + 1;
    task->barrier_site = site;
    schedule->barrier_participants = participants;
    if (++schedule->barrier_arrivals < participants)
        return false;
    schedule->barrier_arrivals = 0;
    schedule->opened_barriers++;
    return true;
}

void scheduler_stop(void)
{
    schedule->stopped = true;
    setcontext(&schedule->context);
    abort();
}
