/* What npu-cc adds to a kernel's code: see kernels/toolkit/frontend/confine.h. No source calls
 * these. */
#ifndef NPUPOOL_REACH_H
#define NPUPOOL_REACH_H

#include <stdint.h>

#pragma GCC visibility push(default)

/* The bits of an access's manner. One with neither memory's bit is through a plain pointer. */
enum {
    NPU_REACH_READS = 1 << 0,
    NPU_REACH_WRITES = 1 << 1,
    NPU_REACH_GM = 1 << 2,
    NPU_REACH_UB = 1 << 3,
    NPU_REACH_INTEGER = 1 << 4,
};

/*
 * Checks and times an access, and returns where its bytes lie on this machine. If they are not the
 * kernel's, it does not return. The toolkit's own code gives no file, and is only confined.
 */
void *npu_reach(const char *file, int line, void *address, uint64_t size, unsigned manner);
/* Takes room in the core's stack memory, and gives it back. */
void *npu_frame_enter(uint64_t size);
void npu_frame_leave(void *frame);
/* Stops the kernel for a divisor of 0, as only some processors would. */
void npu_check_divisor(uint64_t divisor);
/* Where the running core's scalar operations are counted. */
extern uint64_t *npu_operation_counter;

#pragma GCC visibility pop

#endif
