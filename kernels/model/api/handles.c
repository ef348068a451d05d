#include "kernels/model/api/handles.h"

#include <string.h>

#include "common/dtype.h"
#include "kernels/model/machine/global_memory.h"
#include "kernels/model/machine/report.h"
#include "kernels/model/threads/backlog.h"

static struct range data_of(const struct core *core)
{
    return (struct range){core->launch->program->data_start, core->launch->program->data_end};
}

static bool contains(struct range range, const void *address)
{
    return (uintptr_t)address - (uintptr_t)range.start < range_bytes(range);
}

void handles_refuse_site(struct core *core, const char *name)
{
    handles_require(&(struct call){core, .name = name}, false);
}

void handles_refuse_address(const struct call *call)
{
    REPORT_AND_STOP(call->core, call->site, FINDING_OUT_OF_BOUNDS,
                    "%s reaches an address that is in no memory. Check the offset.",
                    "%s 访问的地址不在任何内存中。请检查偏移。", call->name);
}

static bool is_element_type(enum npu_dtype dtype, uint32_t bits)
{
    const struct dtype_traits *type = dtype_traits(dtype);
    if (type)
        return bits == type->size * 8 || (dtype == NPU_INT8 && bits == 4);
    return dtype == NPU_OPAQUE && bits % 8 == 0 && bits > 0 && bits <= MEMORY_SPACING;
}

void handles_check_tensor(const struct call *call, const struct npu_tensor *tensor)
{
    handles_check_place(call, tensor);
    handles_require(call, is_element_type(tensor->dtype, tensor->element_bits));
}

/* The bytes from the address to the end of whichever of the kernel's memories holds it. */
static size_t reach_from(const struct core *core, const void *address)
{
    struct range home = contains(core->stack, address) ? core->stack : data_of(core);
    const struct allocation *allocation =
        contains(home, address) ? NULL : global_memory_find_allocation(address);
    if (allocation) {
        backlog_await(core, NPU_GLOBAL, address);
        home = allocation->readable;
    }
    return contains(home, address) ? (size_t)(home.end - (const uint8_t *)address) : 0;
}

void handles_check_memory(const struct call *call, const void *start, uint64_t size)
{
    handles_require(call, !core_is_confined(call->core) || size <= reach_from(call->core, start));
}

void handles_check_text(const struct call *call, const char *text)
{
    if (!core_is_confined(call->core))
        return;
    size_t reach = reach_from(call->core, text);
    handles_require(call, reach > 0 && memchr(text, '\0', reach));
}

int64_t handles_room(const struct core *core, const struct npu_tensor *tensor)
{
    const struct local_memory *memory = &core->memories[tensor->memory];
    const struct buffer *buffer = core_buffer(core, tensor->buffer);
    uint64_t end = buffer ? buffer->offset + round_up_to_block(buffer->size) : memory->size;
    uint64_t offset = (uintptr_t)tensor->address - (uintptr_t)memory->base;
    return offset < end ? (int64_t)(end - offset) : 0;
}
