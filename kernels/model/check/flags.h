/*
 * What flags and barriers order within a core, as vector clocks, and the faults of flags
 * themselves: waits that never end, and flags raised twice or left raised.
 */
#ifndef MODEL_CHECK_FLAGS_H
#define MODEL_CHECK_FLAGS_H

#include "kernels/model/machine/core.h"

struct flags *flags_new(void);
void flags_free(struct flags *flags);

/* Takes in a flag or a barrier. */
void flags_follow(struct core *core, const struct instruction *instruction);
void flags_end_block(struct core *core);

/* Numbers the pipe's next instruction, from 1. */
uint64_t flags_count_instruction(struct flags *flags, enum npu_pipe pipe);
uint64_t flags_issued(const struct flags *flags, enum npu_pipe pipe);
/* For each pipe, how many of its instructions must be over before this pipe's next one starts. */
const uint64_t *flags_finished_before(const struct flags *flags, enum npu_pipe pipe);
/* Does what a SetFlag and its WaitFlag would. */
void flags_order(struct flags *flags, enum npu_pipe from, enum npu_pipe to);
/* Puts what follows on the pipe after this many instructions of each pipe. */
void flags_await(struct flags *flags, enum npu_pipe pipe, const uint32_t finished[NPU_PIPE_ALL]);

#endif
