/*
 * Spreads a large launch's cores over threads, with the same results as on one.
 *
 * The kernel's own code, the checks and the timing stay on the launching thread, in their usual
 * order. Only execution is put off, in memory that is lent out meanwhile. When that thread touches
 * such memory, or one core needs another's results, the backlog is settled first.
 */
#ifndef MODEL_THREADS_BACKLOG_H
#define MODEL_THREADS_BACKLOG_H

#include "kernels/model/machine/core.h"

void backlog_begin_launch(size_t core_count);
/* Returns false if the caller must execute the instruction itself. */
bool backlog_takes(struct core *core, const struct instruction *instruction,
                   struct inspection inspection);
/* Waits until all that was taken has been executed, and brings the memory back. */
void backlog_settle(void);
/* For a fault of the launching thread. Returns whether the access will now succeed. */
bool backlog_mends_fault(const void *address);

#endif
