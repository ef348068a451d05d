/*
 * Where a kernel's call enters the model. A kernel can fill its tensors and queues with any bytes,
 * so nothing is indexed by what they hold until it has been checked here.
 */
#ifndef MODEL_API_HANDLES_H
#define MODEL_API_HANDLES_H

#include "kernels/model/constraints/constraint.h"
#include "kernels/model/machine/scheduler.h"

/* No address is this high, and no extent that starts below it wraps around. */
#define ADDRESS_LIMIT (UINT64_C(1) << 57)

__attribute__((cold)) void handles_refuse_site(struct core *core, const char *name);
__attribute__((cold)) void handles_refuse_address(const struct call *call);

/* For a call that touches no data, and so may be a step of another. */
static inline struct call call_within(struct npu_site site, const char *name)
{
    struct core *core = G_LIKELY(running_core) ? running_core : scheduler_core();
    const struct npu_program *program = core->launch->program;
    const uint8_t *file = (const uint8_t *)site.file;
    if (core_is_confined(core) &&
        G_UNLIKELY(file < program->data_start || file >= program->data_end))
        handles_refuse_site(core, name);
    return (struct call){core, site, name};
}

/* A card orders the instructions of one call itself, so each call is counted where it starts. */
static inline struct call call_begin(struct npu_site site, const char *name)
{
    struct call call = call_within(site, name);
    call.core->call_number++;
    return call;
}

static inline void handles_require(const struct call *call, bool is_possible)
{
    REQUIRE(call, DAMAGED_OBJECT, is_possible, 0);
}

/* Its memory, buffer and address. */
static inline void handles_check_place(const struct call *call, const struct npu_tensor *tensor)
{
    const struct buffer *buffer = core_buffer(call->core, tensor->buffer);
    handles_require(call, buffer ? buffer->memory == tensor->memory
                                 : tensor->buffer == 0 && tensor->memory < NPU_MEMORY_COUNT);
    if (G_UNLIKELY((uintptr_t)tensor->address >= ADDRESS_LIMIT))
        handles_refuse_address(call);
}

/* The same, and its type. */
void handles_check_tensor(const struct call *call, const struct npu_tensor *tensor);
/* That a pointer of the kernel's leads to its own memories. */
void handles_check_memory(const struct call *call, const void *start, uint64_t size);
void handles_check_text(const struct call *call, const char *text);

/* The bytes from a local tensor's start to the end of its buffer, or with none of its memory. */
int64_t handles_room(const struct core *core, const struct npu_tensor *tensor);

#endif
