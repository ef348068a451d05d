/*
 * The pipes of one core. The scalar unit issues instructions in program order, and each pipe starts
 * its own in that order, as early as flags and barriers allow. So an instruction's times are final
 * when it is issued, and nothing of it needs to be kept.
 */
#ifndef MODEL_TIME_PIPES_H
#define MODEL_TIME_PIPES_H

#include "kernels/model/time/costs.h"
#include "kernels/model/time/scalar_cache.h"

struct pipe {
    uint64_t free_at; /* When it can start an instruction. The scalar pipe's is the core's clock. */
    uint64_t done_at; /* When its last result is there. */
    uint64_t busy_cycles;
    uint64_t issued;
    uint64_t starts[PIPE_QUEUE_DEPTH]; /* Of the latest instructions, as a ring. */
};

struct pipes {
    struct pipe pipes[NPU_PIPE_ALL];
    uint64_t flags[NPU_PIPE_ALL + 1][NPU_PIPE_ALL + 1][EVENT_LIMIT]; /* When each was raised. */
    GArray *buffers;
    struct scalar_cache scalar_cache;
    bool syncs_automatically;
    /* How often a load or a computation started while the other kind was under way. */
    uint64_t overlaps;
};

/* The time by which an instruction makes its pipe's busy time longer. */
struct interval {
    uint64_t start, end;
};

void pipes_init(struct pipes *pipes, bool syncs_automatically);
void pipes_clear(struct pipes *pipes);

/* Takes SetFlag, WaitFlag or PipeBarrier. */
void pipes_order(struct pipes *pipes, const struct instruction *instruction);
/* Takes the scalar unit's own access to an element. */
struct interval pipes_access(struct pipes *pipes, const struct element_access *access);
/* Takes work for any other pipe, and gives the cycle at which that pipe starts it. */
struct interval pipes_run(struct pipes *pipes, const struct instruction *instruction,
                          const struct cost *cost, uint64_t *start);
/* Keeps the scalar unit busy, and returns the core's clock. */
uint64_t pipes_spend(struct pipes *pipes, uint64_t cycles);
/* Waits for every pipe and for the cycle given, and returns the core's clock. */
uint64_t pipes_drain(struct pipes *pipes, uint64_t until);

uint64_t pipes_idle_cycle(const struct pipes *pipes, enum npu_pipe pipe);

#endif
