/*
 * Predicts how long a launch would take on a card, from its instruction stream. It changes nothing
 * that a kernel computes, and the same kernel gets the same figure on every run.
 */
#ifndef MODEL_TIME_TIMING_H
#define MODEL_TIME_TIMING_H

#include "kernels/model/machine/core.h"

void timing_begin_launch(const struct soc *soc, const struct npu_launch *launch, size_t core_count);
/* A launch that ran to its end gets its hints and its profile. Its cores must still exist. */
void timing_end_launch(bool finished);

void timing_begin_block(struct core *core);
void timing_end_block(const struct core *core);
void timing_issue(const struct core *core, const struct instruction *instruction);
/* Takes an access that repeats a recent one. If it returns false, `timing_access` must. */
bool timing_tallies(const struct core *core, const struct element_access *access);
void timing_access(const struct core *core, const struct element_access *access);

/* The cores that have reached a barrier leave it together, after the last of them. */
void timing_reach_barrier(const struct core *core);
void timing_open_barrier(void);

/* The counter that GetSystemCycle reads. It leaves out this launch's waits for bandwidth. */
int64_t timing_system_ticks(const struct core *core);
/* When the pipe will have finished all that the core has issued. */
uint64_t timing_pipe_idle_cycle(const struct core *core, enum npu_pipe pipe);

#endif
