/*
 * Spreads a large launch's cores over threads, with the same results as on one.
 *
 * The kernel's own code, the checks and the timing stay on the launching thread, in their usual
 * order. Only execution is put off. So whatever looks at the bytes of a memory on that thread must
 * wait for the backlog first. In `cpu` mode a kernel's pointers go unseen, and nothing is put off.
 */
#ifndef MODEL_THREADS_BACKLOG_H
#define MODEL_THREADS_BACKLOG_H

#include "kernels/model/machine/core.h"

void backlog_begin_launch(size_t core_count, instruction_executor *execute);
/* Whether the operation may be put off at all. Any other needs a settled backlog. */
bool backlog_can_take(enum npu_operation operation);
/* Returns false if the caller must execute the instruction itself. */
bool backlog_takes(struct core *core, const struct instruction *instruction,
                   struct inspection inspection);
bool backlog_is_empty(void);
/* Waits until all that was taken has been executed. */
void backlog_settle(void);
/* The same, but only if some of it uses the core's memories, or the allocation at this address. */
void backlog_await(const struct core *core, enum npu_memory memory, const void *address);

#endif
