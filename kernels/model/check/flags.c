#include "kernels/model/check/flags.h"

#include <string.h>

#include "kernels/model/check/state.h"
#include "kernels/model/constraints/constraint.h"
#include "kernels/model/machine/report.h"

enum {
    PIPE_COUNT = NPU_PIPE_ALL,
    /* On a cube core, TPipe raises this many M_MTE1 flags before the kernel starts. */
    PRESET_CUBE_FLAGS = 3,
};

struct clock {
    uint64_t finished[PIPE_COUNT];
    uint64_t early_wait; /* The latest that must end first: see `struct event`. */
};

/* One of the kernel's own flags. */
struct event {
    int raised;        /* Sets less waits. */
    struct clock when; /* Of the last set. */
    struct npu_site site;
    /*
     * A pipe may be told to wait before another is told to set, as the scalar unit runs ahead of
     * both. Such waits are numbered, to notice a set that itself comes after the wait.
     */
    uint64_t early_wait;
};

struct queue_flags {
    struct clock filled, freed;
};

struct flags {
    uint64_t issued[PIPE_COUNT];
    struct clock before[PIPE_COUNT];
    struct event events[PIPE_COUNT][PIPE_COUNT][EVENT_LIMIT];
    uint64_t early_waits;
    int unpaired_events, waiting_events;
    GArray *queues; /* Of `struct queue_flags`, by buffer. */
    int queue_ids_in_use[PIPE_COUNT][PIPE_COUNT];
};

struct flags *flags_new(void)
{
    struct flags *flags = g_new0(struct flags, 1);
    flags->queues = g_array_new(false, true, sizeof(struct queue_flags));
    return flags;
}

void flags_free(struct flags *flags)
{
    g_array_unref(flags->queues);
    g_free(flags);
}

uint64_t flags_count_instruction(struct flags *flags, enum npu_pipe pipe)
{
    return ++flags->issued[pipe];
}

uint64_t flags_issued(const struct flags *flags, enum npu_pipe pipe)
{
    return flags->issued[pipe];
}

const uint64_t *flags_finished_before(const struct flags *flags, enum npu_pipe pipe)
{
    return flags->before[pipe].finished;
}

static struct clock end_of_pipe(const struct flags *flags, enum npu_pipe pipe)
{
    struct clock clock = flags->before[pipe];
    clock.finished[pipe] = flags->issued[pipe];
    return clock;
}

static void join(struct clock *clock, const struct clock *other)
{
    for (size_t i = 0; i < PIPE_COUNT; i++)
        clock->finished[i] = MAX(clock->finished[i], other->finished[i]);
    clock->early_wait = MAX(clock->early_wait, other->early_wait);
}

/* The scalar unit issues every instruction, so when it waits, all later ones do. */
static void hold_until(struct flags *flags, enum npu_pipe pipe, const struct clock *clock)
{
    if (pipe != NPU_PIPE_S) {
        join(&flags->before[pipe], clock);
        return;
    }
    for (size_t i = 0; i < PIPE_COUNT; i++)
        join(&flags->before[i], clock);
}

void flags_order(struct flags *flags, enum npu_pipe from, enum npu_pipe to)
{
    struct clock end = end_of_pipe(flags, from);
    hold_until(flags, to, &end);
}

void flags_await(struct flags *flags, enum npu_pipe pipe, const uint32_t finished[NPU_PIPE_ALL])
{
    struct clock clock = {0};
    for (size_t i = 0; i < PIPE_COUNT; i++)
        clock.finished[i] = finished[i];
    hold_until(flags, pipe, &clock);
}

static struct event *event_of(struct flags *flags, struct flag flag)
{
    return &flags->events[flag.from][flag.to][flag.id];
}

G_NORETURN static void stop_at_wait(struct core *core, struct flag flag)
{
    REPORT_AND_STOP(core, event_of(core->checks->flags, flag)->site, FINDING_DEADLOCK,
                    "WaitFlag<HardEvent::%s_%s>(%d) waits for a flag that cannot be raised first, "
                    "so a card would hang. Pair it with an earlier SetFlag of the same event and "
                    "id, before the loop if it guards the first turn.",
                    "WaitFlag<HardEvent::%s_%s>(%d) 等待的标志不可能先被置位，在卡上会卡死。"
                    "请在它之前用相同的事件和 ID 调用 SetFlag；若它用于循环的第一轮，"
                    "请在循环之前置位。",
                    pipe_name(flag.from), pipe_name(flag.to), flag.id);
}

static void change_event(struct flags *flags, struct event *event, int change)
{
    flags->unpaired_events -= event->raised != 0;
    flags->waiting_events -= event->raised < 0;
    event->raised += change;
    flags->unpaired_events += event->raised != 0;
    flags->waiting_events += event->raised < 0;
}

static void set_event(struct core *core, struct npu_site site, struct flag flag)
{
    struct flags *flags = core->checks->flags;
    struct event *event = event_of(flags, flag);
    /* Queues take the lowest ids. */
    REQUIRE((&(struct call){core, site, "SetFlag"}), EVENT_OF_A_QUEUE,
            flag.id >= flags->queue_ids_in_use[flag.from][flag.to] ||
                core->usage.given_events[flag.from][flag.to] >> flag.id & 1,
            flag.id);
    if (event->raised > 0)
        REPORT(core, site, FINDING_DEADLOCK, SEVERITY_WARNING,
               "SetFlag<HardEvent::%s_%s>(%d) raises a flag that is still up from line %d. A flag "
               "is one bit, so a card may hang. Wait for it first, or use another id.",
               "SetFlag<HardEvent::%s_%s>(%d) 置位的标志自第 %d 行起一直未被等待。标志只有一位，"
               "在卡上可能卡死。请先调用 WaitFlag，或换一个 ID。",
               pipe_name(flag.from), pipe_name(flag.to), flag.id, event->site.line);
    event->when = end_of_pipe(flags, flag.from);
    if (event->raised >= 0)
        event->site = site;
    else if (event->when.early_wait == event->early_wait)
        stop_at_wait(core, flag);
    else
        hold_until(flags, flag.to, &event->when);
    change_event(flags, event, 1);
}

static bool is_preset(const struct core *core, struct flag flag)
{
    return flag.from == NPU_PIPE_M && flag.to == NPU_PIPE_MTE1 && flag.id < PRESET_CUBE_FLAGS &&
           core->open_pipe;
}

static void wait_for_event(struct core *core, struct npu_site site, struct flag flag)
{
    struct flags *flags = core->checks->flags;
    struct event *event = event_of(flags, flag);
    if (event->raised <= 0 && is_preset(core, flag))
        return;
    if (event->raised == 0) {
        event->site = site;
        event->when = end_of_pipe(flags, flag.from);
        event->when.early_wait = event->early_wait = ++flags->early_waits;
        if (flag.to == NPU_PIPE_S)
            stop_at_wait(core, flag);
    }
    hold_until(flags, flag.to, &event->when);
    change_event(flags, event, -1);
}

/* The reference limits the buffers that are held at once. Kernels that take turns do run. */
static enum severity severity_of_shortage(const struct core *core, struct flag flag, int limit)
{
    enum npu_pipe producer = flag.frees_buffer ? flag.to : flag.from;
    enum npu_pipe consumer = flag.frees_buffer ? flag.from : flag.to;
    bool breaks_limit = core->usage.most_held_buffers[producer][consumer] > limit;
    return breaks_limit && core->soc->family->core != SOC_CORE_950 ? SEVERITY_ERROR
                                                                   : SEVERITY_WARNING;
}

static void follow_queue_flag(struct core *core, const struct instruction *instruction)
{
    struct flags *flags = core->checks->flags;
    struct flag flag = instruction->flag;
    if (flag.buffer >= flags->queues->len)
        g_array_set_size(flags->queues, flag.buffer + 1);
    struct queue_flags *queue = &g_array_index(flags->queues, struct queue_flags, flag.buffer);
    struct clock *when = flag.frees_buffer ? &queue->freed : &queue->filled;
    int *in_use = &flags->queue_ids_in_use[flag.from][flag.to];
    if (instruction->operation == NPU_OP_WaitFlag) {
        hold_until(flags, flag.to, when);
        *in_use -= *in_use > 0 && !flag.is_internal;
        return;
    }
    *when = end_of_pipe(flags, flag.from);
    int limit = core->soc->family->core == SOC_CORE_910A ? EVENT_LIMIT / 2 : EVENT_LIMIT;
    if (!flag.is_internal && ++*in_use > limit)
        REPORT(core, instruction->site, FINDING_QUEUE_MISUSE,
               severity_of_shortage(core, flag, limit),
               "The queues at this position need %d %s_%s flags at once, one for each buffer, and "
               "%s has %d, so a card may hang. Use fewer buffers here, or merge some queues.",
               "该位置的队列同时需要 %d 个 %s_%s 标志（每个缓冲区一个），而 %s 只有 %d 个，"
               "在卡上可能卡死。请减少该位置的缓冲区，或合并一些队列。",
               *in_use, pipe_name(flag.from), pipe_name(flag.to), core->soc->name, limit);
}

/* Steps through the flags whose sets and waits do not match, from a position of 0. */
static const struct event *next_unpaired(struct flags *flags, int *position, struct flag *flag)
{
    while (flags->unpaired_events > 0 && *position < PIPE_COUNT * PIPE_COUNT * EVENT_LIMIT) {
        int pipes = *position / EVENT_LIMIT, id = (*position)++ % EVENT_LIMIT;
        *flag = (struct flag){.from = pipes / PIPE_COUNT, .to = pipes % PIPE_COUNT, .id = id};
        if (event_of(flags, *flag)->raised != 0)
            return event_of(flags, *flag);
    }
    return NULL;
}

static void drain_pipes(struct core *core)
{
    struct flags *flags = core->checks->flags;
    struct flag flag;
    for (int position = 0; flags->waiting_events > 0 && next_unpaired(flags, &position, &flag);)
        if (event_of(flags, flag)->raised < 0)
            stop_at_wait(core, flag);
    for (size_t i = 0; i < PIPE_COUNT; i++)
        memcpy(flags->before[i].finished, flags->issued, sizeof flags->issued);
    /* TPipe's Reset ends in such a barrier, and gives the ids back. */
    memset(flags->queue_ids_in_use, 0, sizeof flags->queue_ids_in_use);
}

static void follow_barrier(struct core *core, enum npu_pipe pipe)
{
    if (pipe == NPU_PIPE_ALL)
        drain_pipes(core);
    else
        flags_order(core->checks->flags, pipe, pipe);
}

void flags_follow(struct core *core, const struct instruction *instruction)
{
    enum npu_operation operation = instruction->operation;
    if (operation == NPU_OP_PipeBarrier)
        follow_barrier(core, instruction->pipe);
    else if (operation == NPU_OP_ImpliedFlag)
        flags_order(core->checks->flags, instruction->flag.from, instruction->flag.to);
    if (operation != NPU_OP_SetFlag && operation != NPU_OP_WaitFlag)
        return;
    if (instruction->flag.from >= NPU_PIPE_ALL || instruction->flag.to >= NPU_PIPE_ALL)
        drain_pipes(core);
    else if (instruction->flag.buffer)
        follow_queue_flag(core, instruction);
    else if (operation == NPU_OP_SetFlag)
        set_event(core, instruction->site, instruction->flag);
    else
        wait_for_event(core, instruction->site, instruction->flag);
}

static void warn_of_queued_tensors(const struct core *core)
{
    for (guint number = 1; number < core->buffers->len; number++) {
        const struct buffer *buffer = core_buffer(core, number);
        if (buffer->state == BUFFER_ENQUEUED)
            REPORT(core, buffer->state_site, FINDING_QUEUE_MISUSE, SEVERITY_WARNING,
                   "This tensor is still in its queue when the block ends, and the flag that it "
                   "leaves raised can break the next kernel. Give each EnQue a DeQue.",
                   "block 结束时这个 Tensor 仍在队列中，残留的标志可能影响下一个核函数。"
                   "每次 EnQue 都应对应一次 DeQue。");
    }
}

void flags_end_block(struct core *core)
{
    struct flags *flags = core->checks->flags;
    drain_pipes(core);
    warn_of_queued_tensors(core);
    struct flag flag;
    for (int position = 0; next_unpaired(flags, &position, &flag);) {
        struct event *event = event_of(flags, flag);
        REPORT(core, event->site, FINDING_MISSING_SYNC, SEVERITY_WARNING,
               "Nothing waits for SetFlag<HardEvent::%s_%s>(%d), and a flag left raised can break "
               "the next kernel. Add its WaitFlag, after the loop if it is the last turn's.",
               "SetFlag<HardEvent::%s_%s>(%d) 没有对应的等待，残留的标志可能影响下一个核函数。"
               "请补上 WaitFlag；若它属于循环的最后一轮，请加在循环之后。",
               pipe_name(flag.from), pipe_name(flag.to), flag.id);
        change_event(flags, event, -event->raised);
    }
}
