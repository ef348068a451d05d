/*
 * Runs the blocks of a launch on the chip's cores.
 *
 * Each core is a coroutine that takes its blocks in turn. It runs until it ends, waits or yields,
 * and the next core in order follows, so every run of a kernel gives the same result.
 */
#ifndef MODEL_MACHINE_SCHEDULER_H
#define MODEL_MACHINE_SCHEDULER_H

#include "kernels/model/machine/core.h"

/* The first core that is left waiting at a barrier. */
struct deadlock {
    const struct core *core; /* NULL if there is none. */
    struct npu_site site;
    uint32_t arrivals, participants, blocks_at_once;
};

/* Makes the launch's cores, and returns their number. They last until `scheduler_end`. */
size_t scheduler_begin(const struct soc *soc, const struct npu_launch *launch,
                       void (*run_block)(struct core *core));
/* Returns -1 if the launch was stopped or is deadlocked. */
int scheduler_run(struct deadlock *deadlock);
void scheduler_end(void);

/* The core that this thread is running, or NULL in host code. */
extern _Thread_local struct core *running_core __attribute__((tls_model("initial-exec")));
/* The same, for calls that only a kernel may make. */
struct core *scheduler_core(void);

/* Returns NULL past the launch's last core. */
struct core *scheduler_core_at(size_t index);

/* Waits until another core has put something in the queue. Returns false if none ever can. */
bool scheduler_wait_for(struct core *core, GQueue *queue);
/* Lets the other cores run first. */
void scheduler_yield(struct core *core);
/* The core's next yield lasts until `participants` have arrived. Returns whether they now have. */
bool scheduler_reach_barrier(struct core *core, struct npu_site site, uint32_t participants);
/* Abandons every block, as a card does on an exception. */
G_NORETURN void scheduler_stop(void);

#endif
