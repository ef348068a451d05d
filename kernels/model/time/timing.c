#include "kernels/model/time/timing.h"

#include "kernels/model/time/hints.h"
#include "kernels/model/time/profile.h"
#include "kernels/model/time/timeline.h"

/* Launches run one at a time. */
static struct timeline timeline;
static double earlier_launches_us;

static uint64_t setup_cycles(void)
{
    return (uint64_t)(BLOCK_SETUP_US * timeline.soc->clock_mhz);
}

void timing_begin_launch(const struct soc *soc, const struct npu_launch *launch, size_t core_count)
{
    timeline.soc = soc;
    timeline.launch = launch;
    timeline.cores = g_new0(struct core_timeline, core_count);
    timeline.core_count = core_count;
    lines_init(&timeline.lines);
    traffic_init(&timeline.traffic, setup_cycles());
    bool traces = profile_wants_trace(launch);
    for (size_t i = 0; i < core_count; i++) {
        pipes_init(&timeline.cores[i].pipes, !launch->syncs_manually);
        if (traces)
            trace_init(&timeline.cores[i].trace, core_count);
    }
}

static void conclude(void)
{
    uint64_t end = 0;
    /* A cube core that serves Matmul is given work after its own code has returned. */
    for (struct core_timeline *core = timeline.cores; core < timeline.cores + timeline.core_count;
         core++) {
        core->end = pipes_drain(&core->pipes, 0);
        end = MAX(end, core->end);
    }
    traffic_settle(&timeline.traffic, timeline.soc, end);
    double duration_us = timeline_cycles(&timeline) / timeline.soc->clock_mhz + LAUNCH_US;
    hints_give(&timeline);
    profile_write(&timeline, duration_us);
    earlier_launches_us += duration_us;
}

void timing_end_launch(bool finished)
{
    if (finished)
        conclude();
    for (size_t i = 0; i < timeline.core_count; i++) {
        pipes_clear(&timeline.cores[i].pipes);
        trace_clear(&timeline.cores[i].trace);
    }
    g_clear_pointer(&timeline.cores, g_free);
    lines_clear(&timeline.lines);
    traffic_clear(&timeline.traffic);
}

void timing_begin_block(struct core *core)
{
    timeline.cores[core->index].core = core;
    pipes_spend(&timeline.cores[core->index].pipes, setup_cycles());
}

static void charge(struct core_timeline *own, struct line_cost *line, struct interval busy,
                   uint64_t calls)
{
    line->calls += calls;
    line->cycles += busy.end - busy.start;
    if (own->trace.slices)
        trace_add(&own->trace, line, busy, calls);
}

/* The kernel's own arithmetic, but for what these accesses or instructions pay for. */
static void charge_operations(struct core_timeline *own, uint64_t accesses)
{
    uint64_t count = own->core->scalar_operations;
    own->core->scalar_operations = 0;
    pipes_spend(&own->pipes, (count - MIN(count, accesses * OPERATIONS_AROUND_ACCESS)) *
                                 SCALAR_OPERATION_CYCLES);
}

G_GNUC_NO_INLINE static void charge_tallies(struct core_timeline *own)
{
    uint64_t accesses = 1;
    for (size_t i = 0; i < own->tally_count; i++)
        accesses += own->tallies[i].count;
    charge_operations(own, accesses);
    for (struct tally *tally = own->tallies; tally < own->tallies + own->tally_count; tally++) {
        uint64_t cycles = tally->count * SCALAR_ACCESS_CYCLES,
                 end = pipes_spend(&own->pipes, cycles);
        if (tally->count > 0)
            charge(own, tally->line, (struct interval){end - cycles, end}, tally->count);
        tally->count = 0;
    }
}

/* The core's timeline, brought up to date. */
static struct core_timeline *timeline_of(const struct core *core)
{
    struct core_timeline *own = &timeline.cores[core->index];
    if (own->tally_count > 0) {
        charge_tallies(own);
        own->tally_count = 0;
    } else if (core->scalar_operations > 0) {
        charge_operations(own, 1);
    }
    return own;
}

void timing_end_block(const struct core *core)
{
    pipes_drain(&timeline_of(core)->pipes, 0);
}

bool timing_tallies(const struct core *core, const struct element_access *access)
{
    struct core_timeline *own = &timeline.cores[core->index];
    for (struct tally *tally = own->tallies; tally < own->tallies + own->tally_count; tally++) {
        if (tally->operation == access->operation && tally->site.line == access->site.line &&
            tally->buffer == access->tensor->buffer && tally->site.file == access->site.file) {
            tally->count++;
            return true;
        }
    }
    return false;
}

G_GNUC_NO_INLINE void timing_access(const struct core *core, const struct element_access *access)
{
    struct core_timeline *own = &timeline.cores[core->index];
    struct line_cost *line =
        lines_find(&timeline.lines, access->site, access->operation, NPU_PIPE_S);
    if (access->tensor->memory != NPU_GLOBAL)
        charge_tallies(own);
    else
        own->core->scalar_operations -= MIN(core->scalar_operations, OPERATIONS_AROUND_ACCESS);
    if (access->tensor->buffer && own->tally_count < TALLY_LIMIT)
        own->tallies[own->tally_count++] =
            (struct tally){access->operation, access->tensor->buffer, access->site, line, 0};
    charge(own, line, pipes_access(&own->pipes, access), 1);
}

/* Out of line, so that flags pay for none of its registers. */
G_GNUC_NO_INLINE static void issue_work(struct core_timeline *own,
                                        const struct instruction *instruction)
{
    struct cost cost = cost_of(own->core, instruction, timeline.traffic.cache);
    uint64_t start;
    struct interval busy = pipes_run(&own->pipes, instruction, &cost, &start);
    struct line_cost *line =
        lines_find(&timeline.lines, instruction->site, instruction->operation, instruction->pipe);
    charge(own, line, busy, 1);
    line->conflict_cycles += cost.conflict_cycles;
    if (cost.global) {
        line->global_bytes += cost.global->elements * cost.global->tensor.element_bits / 8;
        traffic_add(&timeline.traffic, cost.global, own->core->index, start, start + cost.cycles);
    }
}

void timing_issue(const struct core *core, const struct instruction *instruction)
{
    struct core_timeline *own = timeline_of(core);
    switch (instruction->operation) {
    case NPU_OP_CrossCoreSetFlag:
        pipes_spend(&own->pipes, ISSUE_CYCLES);
        break;
    case NPU_OP_CrossCoreWaitFlag:
    case NPU_OP_ImpliedFlag:
    case NPU_OP_SetFlag:
    case NPU_OP_WaitFlag:
    case NPU_OP_PipeBarrier:
        pipes_order(&own->pipes, instruction);
        break;
    default:
        if (instruction->pipe == NPU_PIPE_S || instruction->pipe == NPU_PIPE_ALL)
            pipes_spend(&own->pipes, ISSUE_CYCLES);
        else
            issue_work(own, instruction);
    }
}

uint64_t timing_pipe_idle_cycle(const struct core *core, enum npu_pipe pipe)
{
    return pipes_idle_cycle(&timeline_of(core)->pipes, pipe);
}

void timing_reach_barrier(const struct core *core)
{
    timeline_of(core)->waits_at_barrier = true;
}

void timing_open_barrier(void)
{
    struct core_timeline *end = timeline.cores + timeline.core_count;
    uint64_t last_arrival = 0;
    for (struct core_timeline *core = timeline.cores; core < end; core++)
        if (core->waits_at_barrier)
            last_arrival = MAX(last_arrival, pipes_drain(&core->pipes, 0));
    for (struct core_timeline *core = timeline.cores; core < end; core++) {
        if (!core->waits_at_barrier)
            continue;
        core->barrier_cycles += last_arrival - pipes_drain(&core->pipes, 0);
        pipes_drain(&core->pipes, last_arrival + BARRIER_CYCLES);
        core->waits_at_barrier = false;
    }
}

int64_t timing_system_ticks(const struct core *core)
{
    double ticks_per_us = core->soc->family->core == SOC_CORE_950 ? 1000 : 50;
    uint64_t now = pipes_spend(&timeline_of(core)->pipes, ISSUE_CYCLES);
    return (int64_t)((earlier_launches_us + (double)now / core->soc->clock_mhz) * ticks_per_us);
}
