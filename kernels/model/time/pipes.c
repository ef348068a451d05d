#include "kernels/model/time/pipes.h"

/* When the instructions that have used a buffer are done. */
struct last_use {
    uint64_t written_at, touched_at;
};

struct buffer_times {
    uint64_t queue_flags[2]; /* When EnQue's was raised, and FreeTensor's. */
    struct last_use by_vector, by_any;
};

void pipes_init(struct pipes *pipes, bool syncs_automatically)
{
    pipes->buffers = g_array_new(false, true, sizeof(struct buffer_times));
    pipes->syncs_automatically = syncs_automatically;
}

void pipes_clear(struct pipes *pipes)
{
    g_clear_pointer(&pipes->buffers, g_array_unref);
}

static inline struct buffer_times *times_of(struct pipes *pipes, uint16_t buffer)
{
    if (G_UNLIKELY(buffer >= pipes->buffers->len))
        g_array_set_size(pipes->buffers, buffer + 1);
    return &g_array_index(pipes->buffers, struct buffer_times, buffer);
}

static void delay(uint64_t *cycle, uint64_t until)
{
    *cycle = MAX(*cycle, until);
}

static uint64_t idle_at(const struct pipe *pipe)
{
    return MAX(pipe->free_at, pipe->done_at);
}

uint64_t pipes_spend(struct pipes *pipes, uint64_t cycles)
{
    struct pipe *scalar = &pipes->pipes[NPU_PIPE_S];
    scalar->busy_cycles += cycles;
    scalar->free_at += cycles;
    return scalar->free_at;
}

uint64_t pipes_drain(struct pipes *pipes, uint64_t until)
{
    for (size_t i = 0; i < NPU_PIPE_ALL; i++)
        delay(&until, idle_at(&pipes->pipes[i]));
    pipes->pipes[NPU_PIPE_S].free_at = until;
    return until;
}

uint64_t pipes_idle_cycle(const struct pipes *pipes, enum npu_pipe pipe)
{
    return MAX(pipes->pipes[NPU_PIPE_S].free_at, idle_at(&pipes->pipes[pipe]));
}

static uint64_t *raised_at(struct pipes *pipes, const struct flag *flag)
{
    return flag->buffer ? &times_of(pipes, flag->buffer)->queue_flags[flag->frees_buffer]
                        : &pipes->flags[flag->from][flag->to][flag->id];
}

void pipes_order(struct pipes *pipes, const struct instruction *instruction)
{
    uint64_t now = pipes_spend(pipes, ISSUE_CYCLES);
    if (instruction->pipe == NPU_PIPE_ALL) {
        pipes_drain(pipes, now);
        return;
    }
    struct pipe *pipe = &pipes->pipes[instruction->pipe];
    if (instruction->operation == NPU_OP_SetFlag)
        *raised_at(pipes, &instruction->flag) = MAX(now, idle_at(pipe));
    else if (instruction->operation == NPU_OP_WaitFlag)
        delay(&pipe->free_at, *raised_at(pipes, &instruction->flag));
    else if (instruction->operation == NPU_OP_ImpliedFlag)
        delay(&pipe->free_at, pipes_idle_cycle(pipes, instruction->flag.from));
    else if (instruction->operation == NPU_OP_CrossCoreWaitFlag)
        delay(&pipe->free_at, instruction->signal->cycle);
    else
        pipe->free_at = idle_at(pipe);
}

/* A read waits for earlier writes, and a write for earlier reads too. */
static uint64_t usable_at(const struct last_use *use, bool writes)
{
    return writes ? use->touched_at : use->written_at;
}

static void record_use(struct last_use *use, const struct operand *operand, uint64_t done_at)
{
    delay(&use->touched_at, done_at);
    if (operand->access & ACCESS_WRITE)
        delay(&use->written_at, done_at);
}

struct interval pipes_access(struct pipes *pipes, const struct element_access *access)
{
    uint64_t cycles = SCALAR_ACCESS_CYCLES;
    if (access->tensor->memory == NPU_GLOBAL) {
        if (!scalar_cache_access(&pipes->scalar_cache, access->element.start))
            cycles += LOAD_LATENCY_CYCLES;
    } else if (pipes->syncs_automatically) {
        delay(&pipes->pipes[NPU_PIPE_S].free_at,
              usable_at(&times_of(pipes, access->tensor->buffer)->by_any,
                        access->operation != NPU_OP_GetValue));
    }
    uint64_t end = pipes_spend(pipes, cycles);
    return (struct interval){end - cycles, end};
}

/* The compiler puts a barrier before a vector instruction that depends on an earlier one. */
static void wait_for_vector_results(struct pipes *pipes, const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        delay(&pipes->pipes[NPU_PIPE_V].free_at,
              usable_at(&times_of(pipes, operand->tensor.buffer)->by_vector,
                        operand->access & ACCESS_WRITE));
    }
}

static void record_uses(struct pipes *pipes, const struct instruction *instruction,
                        uint64_t done_at)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        if (operand->tensor.memory == NPU_GLOBAL)
            continue;
        struct buffer_times *times = times_of(pipes, operand->tensor.buffer);
        record_use(&times->by_any, operand, done_at);
        if (instruction->pipe == NPU_PIPE_V)
            record_use(&times->by_vector, operand, done_at);
    }
}

static bool overlaps_other_work(const struct pipes *pipes, enum npu_pipe pipe, uint64_t start)
{
    if (pipe == NPU_PIPE_MTE2)
        return start < MAX(pipes->pipes[NPU_PIPE_V].done_at, pipes->pipes[NPU_PIPE_M].done_at);
    return (pipe == NPU_PIPE_V || pipe == NPU_PIPE_M) &&
           start < pipes->pipes[NPU_PIPE_MTE2].done_at;
}

struct interval pipes_run(struct pipes *pipes, const struct instruction *instruction,
                          const struct cost *cost, uint64_t *start)
{
    struct pipe *pipe = &pipes->pipes[instruction->pipe];
    /* The scalar unit stalls while the pipe's queue is full. */
    uint64_t *oldest_start = &pipe->starts[pipe->issued++ % PIPE_QUEUE_DEPTH];
    delay(&pipes->pipes[NPU_PIPE_S].free_at, *oldest_start);
    delay(&pipe->free_at, pipes_spend(pipes, ISSUE_CYCLES));
    if (pipes->syncs_automatically && instruction->pipe == NPU_PIPE_V)
        wait_for_vector_results(pipes, instruction);

    *start = *oldest_start = pipe->free_at;
    pipes->overlaps += overlaps_other_work(pipes, instruction->pipe, *start);
    pipe->free_at += cost->cycles;
    struct interval busy = {MAX(*start, pipe->done_at),
                            MAX(pipe->free_at + cost->latency, pipe->done_at)};
    pipe->done_at = busy.end;
    pipe->busy_cycles += busy.end - busy.start;
    if (pipes->syncs_automatically)
        record_uses(pipes, instruction, busy.end);
    return busy;
}
