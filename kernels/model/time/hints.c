#include "kernels/model/time/hints.h"

#include <inttypes.h>

#include "kernels/model/machine/report.h"

/* A hint must promise this share of the launch, and this much time. */
#define LEAST_SHARE 0.2
#define LEAST_SAVING_US 5.0

enum {
    /* A launch that moves less is mostly overhead, however it is tiled. */
    LEAST_TILED_BYTES = 256 << 10,
    SMALL_COPY_BYTES = 2 << 10,
};

#define HINT(timeline, site, ...)                                                                  \
    REPORT((timeline)->cores[0].core, site, FINDING_PERFORMANCE, SEVERITY_HINT, __VA_ARGS__)

/* The lines that have one fault, and what it costs them on an average core. */
struct blame {
    const struct line_cost *worst;
    double worst_cycles, cycles;
};

typedef double wasted_share(const struct line_cost *line);

static struct blame blame_lines(const struct timeline *timeline, wasted_share *share_of)
{
    struct blame blame = {0};
    for (guint i = 0; i < timeline->lines.all->len; i++) {
        const struct line_cost *line = timeline->lines.all->pdata[i];
        double cycles = share_of(line) * timeline_line_cycles(timeline, line);
        blame.cycles += cycles;
        if (cycles > blame.worst_cycles) {
            blame.worst = line;
            blame.worst_cycles = cycles;
        }
    }
    return blame;
}

/* No change to a core's own work beats the bound that memory sets. */
static bool is_worth_saying(const struct timeline *timeline, double saved_cycles)
{
    double total = timeline_cycles(timeline);
    saved_cycles = MIN(saved_cycles, total - timeline->traffic.bound_cycles);
    return saved_cycles >= MAX(LEAST_SHARE * total, LEAST_SAVING_US * timeline->soc->clock_mhz);
}

static int percent(const struct timeline *timeline, double cycles)
{
    return (int)(100 * MIN(cycles / timeline_cycles(timeline), 1));
}

static const struct core_timeline *slowest_core(const struct timeline *timeline)
{
    const struct core_timeline *slowest = timeline->cores;
    for (const struct core_timeline *core = slowest; core < timeline->cores + timeline->core_count;
         core++)
        if (core->end - core->barrier_cycles > slowest->end - slowest->barrier_cycles)
            slowest = core;
    return slowest;
}

/* The most that faster work on this pipe can save, before another pipe sets the pace. */
static double slack(const struct timeline *timeline, enum npu_pipe pipe)
{
    double busiest_other = 0;
    for (enum npu_pipe other = 0; other < NPU_PIPE_ALL; other++)
        if (other != pipe)
            busiest_other =
                MAX(busiest_other, timeline_busy_cycles(timeline, slowest_core(timeline), other));
    return timeline_cycles(timeline) - busiest_other;
}

static void hint_idle_cores(const struct timeline *timeline)
{
    const struct npu_launch *launch = timeline->launch;
    unsigned available = launch->kind == NPU_KERNEL_VECTOR ? soc_vector_block_limit(timeline->soc)
                                                           : timeline->soc->cube_cores;
    double working = 0;
    for (const struct core_timeline *core = timeline->cores;
         core < timeline->cores + timeline->core_count; core++)
        working += (double)(core->end - core->barrier_cycles) / (double)timeline->traffic.end;
    working *= (double)MIN(launch->blocks, available) / (double)timeline->core_count;
    if (!is_worth_saying(timeline, timeline_cycles(timeline) * (1 - working / available)))
        return;
    if (launch->blocks < available)
        HINT(timeline, (struct npu_site){0},
             "The kernel runs on %u of the %u cores of %s. Share the data among more blocks: "
             "%s gives the number for SetBlockDim.",
             "核函数只用了 %u 个核，而可用的有 %u 个（%s）。请把数据分给更多 block："
             "可用 %s 的返回值调用 SetBlockDim。",
             launch->blocks, available, timeline->soc->name,
             launch->kind == NPU_KERNEL_VECTOR ? "GetCoreNumAiv" : "GetCoreNumAic");
    else
        HINT(timeline, (struct npu_site){0},
             "On average only %.0f of the %u cores are working, while the others wait for the "
             "slowest. Launch one block for each core, and give each an equal share.",
             "平均只有 %.0f 个核在工作（共 %u 个），其余的在等最慢的核。"
             "请为每个核启动一个 block，并均分数据。",
             working, available);
}

static double if_load(const struct line_cost *line)
{
    return line->pipe == NPU_PIPE_MTE2;
}

static void hint_double_buffering(const struct timeline *timeline)
{
    const struct core_timeline *core = slowest_core(timeline);
    const struct pipe *loads = &core->pipes.pipes[NPU_PIPE_MTE2];
    const struct line_cost *load = blame_lines(timeline, if_load).worst;
    double loading = timeline_busy_cycles(timeline, core, NPU_PIPE_MTE2);
    double computing = timeline_busy_cycles(timeline, core, NPU_PIPE_V) +
                       timeline_busy_cycles(timeline, core, NPU_PIPE_M);
    bool takes_turns = core->pipes.overlaps * 4 < loads->issued;
    bool has_tiles = load && load->calls > timeline->launch->blocks;
    /* A second buffer hides the shorter of the two, or else half of the loads' latency. */
    double latency = MIN((double)loads->issued * LOAD_LATENCY_CYCLES, loading) / 2;
    if (has_tiles && takes_turns && computing > 0 &&
        is_worth_saying(timeline, MAX(MIN(loading, computing), latency)))
        HINT(timeline, load->site,
             "Loading (%d%% of the time) and computing (%d%%) take turns and never overlap. Give "
             "each queue two buffers in InitBuffer, and keep PipeBarrier<PIPE_ALL> out of the "
             "loop.",
             "搬入（占 %d%% 的时间）和计算（占 %d%%）轮流执行，没有重叠。请在 InitBuffer "
             "中给每个队列两块缓冲区（double buffer），并避免在循环中调用 PipeBarrier<PIPE_ALL>。",
             percent(timeline, loading), percent(timeline, computing));
}

static double if_small_copy(const struct line_cost *line)
{
    return line->global_bytes > 0 && line->global_bytes / line->calls < SMALL_COPY_BYTES;
}

static bool hint_small_copies(const struct timeline *timeline)
{
    struct blame blame = blame_lines(timeline, if_small_copy);
    /* Larger tiles shorten every pipe's work, but only where the copies are a good part of it. */
    if (!blame.worst || !is_worth_saying(timeline, blame.cycles))
        return false;
    HINT(timeline, blame.worst->site,
         "This copy moves %" PRIu64 " bytes at a time, %" PRIu64 " times, and keeps %s busy for "
         "%d%% of the time. Use larger tiles: copies reach full speed at about 16 KiB.",
         "这里每次只搬运 %" PRIu64 " 字节，共 %" PRIu64 " 次，使 %s 在 %d%% 的时间里处于忙碌。"
         "请加大分块：单次搬运约 16 KiB 时才能跑满带宽。",
         blame.worst->global_bytes / blame.worst->calls, blame.worst->calls,
         pipe_name(blame.worst->pipe), percent(timeline, blame.worst_cycles));
    return true;
}

static double if_scalar(const struct line_cost *line)
{
    return line->pipe == NPU_PIPE_S;
}

static void hint_scalar_loops(const struct timeline *timeline)
{
    struct blame blame = blame_lines(timeline, if_scalar);
    if (blame.worst && is_worth_saying(timeline, MIN(blame.cycles, slack(timeline, NPU_PIPE_S))))
        HINT(timeline, blame.worst->site,
             "Reading and writing single elements takes %d%% of the time, and this line does it "
             "%" PRIu64 " times. Copy whole tiles and use vector calls, which take 256 bytes a "
             "cycle.",
             "逐个元素读写占了 %d%% 的时间，这一行执行了 %" PRIu64 " 次。"
             "请整块搬运并改用矢量 API，它每个周期可处理 256 字节。",
             percent(timeline, blame.cycles), blame.worst->calls);
}

static double conflict_share(const struct line_cost *line)
{
    return (double)line->conflict_cycles / (double)MAX(line->cycles, 1);
}

static void hint_bank_conflicts(const struct timeline *timeline)
{
    struct blame blame = blame_lines(timeline, conflict_share);
    if (blame.worst && is_worth_saying(timeline, MIN(blame.cycles, slack(timeline, NPU_PIPE_V))))
        HINT(timeline, blame.worst->site,
             "Bank conflicts in UB take %d%% of the time, most of it in this %s. Place two sources "
             "an odd multiple of 256 bytes apart, put the destination a multiple of 512 bytes from "
             "a source, and make block strides odd.",
             "UB 的 bank 冲突占了 %d%% 的时间，主要来自这里的 %s。请让两个源操作数相距 256 "
             "字节的奇数倍，目的操作数与源操作数相距 512 字节的整数倍，并使用奇数的 block stride。",
             percent(timeline, blame.cycles), OPERATIONS[blame.worst->operation].name);
}

void hints_give(const struct timeline *timeline)
{
    hint_scalar_loops(timeline);
    hint_bank_conflicts(timeline);
    if (timeline->traffic.moved_bytes < LEAST_TILED_BYTES)
        return;
    hint_idle_cores(timeline);
    /* Both would name the same load, and larger tiles come first. */
    if (!hint_small_copies(timeline))
        hint_double_buffering(timeline);
}
