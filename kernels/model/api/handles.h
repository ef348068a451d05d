/*
 * Where a kernel's call enters the model. A kernel can fill its tensors and queues with any bytes,
 * so nothing is indexed by what they hold until it has been checked here.
 */
#ifndef MODEL_API_HANDLES_H
#define MODEL_API_HANDLES_H

#include "kernels/model/constraints/constraint.h"
#include "kernels/model/scheduler.h"

/* No address is this high, and no extent that starts below it wraps around. */
#define ADDRESS_LIMIT (UINT64_C(1) << 57)

/* For a call that touches no data, and so may be a step of another. */
struct call call_within(struct npu_site site, const char *name);
/* A card orders the instructions of one call itself, so each call is counted where it starts. */
struct call call_begin(struct npu_site site, const char *name);

static inline void handles_require(const struct call *call, bool is_possible)
{
    REQUIRE(call, DAMAGED_OBJECT, is_possible, 0);
}

/* Its memory, buffer and address. */
void handles_check_place(const struct call *call, const struct npu_tensor *tensor);
/* The same, and its type. */
void handles_check_tensor(const struct call *call, const struct npu_tensor *tensor);
/* That a pointer of the kernel's leads to its own memories. */
void handles_check_memory(const struct call *call, const void *start, uint64_t size);
void handles_check_text(const struct call *call, const char *text);

/* The bytes from a local tensor's start to the end of its buffer, or with none of its memory. */
int64_t handles_room(const struct core *core, const struct npu_tensor *tensor);

#endif
