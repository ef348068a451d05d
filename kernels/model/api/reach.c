#include "kernels/model/api/reach.h"

#include <signal.h>

#include "kernels/interface/npupool/reach.h"
#include "kernels/model/api/scalar.h"
#include "kernels/model/launch/crash.h"
#include "kernels/model/machine/global_memory.h"
#include "kernels/model/machine/scheduler.h"
#include "kernels/model/threads/backlog.h"

enum {
    FRAME_ALIGNMENT = 64,
    /* No memory is larger than an element can be. */
    ACCESS_LIMIT_BYTES = UINT32_MAX / 8,
};

void *npu_frame_enter(uint64_t size)
{
    struct core *core = running_core;
    uint8_t *frame = core->stack_top;
    if (size > (uint64_t)(core->stack.end - frame))
        crash_stop_kernel(SIGSEGV);
    core->stack_top += divide_up(size, FRAME_ALIGNMENT) * FRAME_ALIGNMENT;
    return frame;
}

void npu_frame_leave(void *frame)
{
    running_core->stack_top = frame;
}

void npu_check_divisor(uint64_t divisor)
{
    if (divisor == 0)
        crash_stop_kernel(SIGFPE);
}

void reach_check_callback(void (*function)(void))
{
    const struct core *core = scheduler_core();
    if (!core_is_confined(core))
        return;
    for (void (*const *known)(void) = core->launch->program->callbacks; *known; known++)
        if (*known == function)
            return;
    crash_stop_kernel(SIGSEGV);
}

static bool holds(struct range memory, const void *address, uint64_t size)
{
    uint64_t offset = (uintptr_t)address - (uintptr_t)memory.start;
    return offset <= range_bytes(memory) && size <= range_bytes(memory) - offset;
}

/* A pointer does not say which buffer it came from, unless tensor(i) has just made it. */
static uint16_t buffer_at(const struct core *core, const uint8_t *address)
{
    if (address == core->subscripted.address)
        return core->subscripted.buffer;
    uint64_t offset = (uintptr_t)address - (uintptr_t)core->memories[NPU_UB].base;
    for (guint number = core->buffers->len - 1; number > 0; number--) {
        const struct buffer *buffer = core_buffer(core, number);
        if (buffer->memory == NPU_UB && offset - buffer->offset < buffer->size)
            return number;
    }
    return 0;
}

/* A plain pointer may have been cast from any other. */
static enum npu_memory memory_of(const struct core *core, const uint8_t *address, unsigned manner)
{
    const struct local_memory *buffer = &core->memories[NPU_UB];
    if (manner & (NPU_REACH_GM | NPU_REACH_UB))
        return manner & NPU_REACH_GM ? NPU_GLOBAL : NPU_UB;
    if ((core->uses_local_pointers && (uintptr_t)address < buffer->size) ||
        holds((struct range){buffer->base, buffer->base + buffer->size}, address, 1))
        return NPU_UB;
    if (!global_memory_find_allocation(address))
        crash_stop_kernel(SIGSEGV);
    return NPU_GLOBAL;
}

static uint8_t *locate(const struct core *core, enum npu_memory memory, uint8_t *address)
{
    uint8_t *base = core->memories[NPU_UB].base;
    bool is_offset =
        memory == NPU_UB && (uintptr_t)address / MEMORY_SPACING != (uintptr_t)base / MEMORY_SPACING;
    return is_offset ? base + (uintptr_t)address : address;
}

static void confine(struct core *core, enum npu_memory memory, uint8_t *address, uint64_t size)
{
    const struct local_memory *buffer = &core->memories[NPU_UB];
    const struct allocation *allocation =
        memory == NPU_GLOBAL ? global_memory_find_allocation(address) : NULL;
    if (!holds(allocation ? allocation->readable
                          : (struct range){buffer->base, buffer->base + buffer->size},
               address, size))
        crash_stop_kernel(SIGSEGV);
    backlog_await(core, memory, address);
    if (!allocation)
        core_prepare_memory(core, NPU_UB, address + size - buffer->base);
}

static enum npu_dtype dtype_of(uint64_t size, unsigned manner)
{
    if (!(manner & NPU_REACH_INTEGER) || (size != 4 && size != 8))
        return NPU_OPAQUE;
    return size == 4 ? NPU_INT32 : NPU_INT64;
}

static enum npu_operation operation_of(unsigned manner)
{
    if (!(manner & NPU_REACH_WRITES))
        return NPU_OP_GetValue;
    return manner & NPU_REACH_READS ? NPU_OP_Subscript : NPU_OP_SetValue;
}

/* A reference is checked once, where a function is given it, as a plain read and write. */
static void note_reference(struct core *core, enum npu_memory memory, const uint8_t *address)
{
    struct allocation *allocation = global_memory_find_allocation(address);
    if (allocation)
        allocation->is_referenced = true;
    core->is_referenced |= memory == NPU_UB;
}

G_GNUC_NO_INLINE static void *reach_further(const char *file, int line, uint8_t *address,
                                            uint64_t size, unsigned manner)
{
    struct core *core = running_core;
    const struct npu_program *program = core->launch->program;
    struct range cube_registers = {(uint8_t *)&core->registers.cube,
                                   (uint8_t *)(&core->registers.cube + 1)};
    if (size == 0 || holds((struct range){program->data_start, program->data_end}, address, size) ||
        (!file && holds(cube_registers, address, size)))
        return address;
    if (size > ACCESS_LIMIT_BYTES)
        crash_stop_kernel(SIGSEGV);
    enum npu_memory memory = memory_of(core, address, manner);
    address = locate(core, memory, address);
    if (manner == (NPU_REACH_READS | NPU_REACH_WRITES))
        note_reference(core, memory, address);
    if (!file) {
        confine(core, memory, address, size);
        return address;
    }
    struct npu_tensor tensor = {address,  memory == NPU_UB ? buffer_at(core, address) : 0,
                                memory,   dtype_of(size, manner),
                                size * 8, 0};
    scalar_access(
        core, &(struct element_access){
                  operation_of(manner), {file, line}, &tensor, {address, address + size}, true});
    return address;
}

void *npu_reach(const char *file, int line, void *address, uint64_t size, unsigned manner)
{
    if (G_LIKELY(holds(running_core->stack, address, size) &&
                 !(manner & (NPU_REACH_GM | NPU_REACH_UB))))
        return address;
    return reach_further(file, line, address, size, manner);
}

uint64_t npu_subscript(const struct npu_tensor *tensor, uint64_t offset)
{
    if (tensor->memory == NPU_GLOBAL)
        return (uintptr_t)tensor->address + offset;
    struct core *core = scheduler_core();
    core->subscripted = *tensor;
    core->subscripted.address += offset;
    return npu_local_offset(tensor) + offset;
}

const void *npu_argument(size_t index, size_t size)
{
    const struct npu_launch *launch = scheduler_core()->launch;
    if (index >= launch->value_count || size > launch->values[index].size)
        crash_stop_kernel(SIGSEGV);
    return launch->values[index].bytes;
}
