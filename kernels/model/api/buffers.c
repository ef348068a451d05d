/* TPipe, TBuf and TBufPool: handing out local memory. */
#include <string.h>

#include "common/dtype.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/machine/report.h"

enum {
    PIPE_BUFFER_LIMIT = 64,
};

static uint16_t add_buffer(struct core *core, struct npu_site site, enum npu_memory memory,
                           uint32_t offset, uint32_t bytes)
{
    if (core->buffers->len >= NPU_UNMADE_POOL)
        REPORT_AND_STOP(core, site, FINDING_LOCAL_MEMORY_FULL,
                        "The block has made %u buffers. Call InitBuffer once, outside the loop.",
                        "该 block 已创建 %u 个缓冲区。请在循环之外调用一次 InitBuffer。",
                        core->buffers->len);
    struct buffer buffer = {.site = site, .memory = memory, .offset = offset, .size = bytes};
    g_array_append_val(core->buffers, buffer);
    core_prepare_memory(core, memory, (uint64_t)offset + bytes);
    return core->buffers->len - 1;
}

/* A card notices too large a buffer only when the excess is used, so this is no error yet. */
static void warn_if_full(struct core *core, struct npu_site site, enum npu_memory memory,
                         uint32_t wanted, uint32_t available)
{
    if (wanted > available)
        REPORT(core, site, FINDING_LOCAL_MEMORY_FULL, SEVERITY_WARNING,
               "The buffers in %s now take %u bytes of %u. Use smaller tiles or fewer buffers.",
               "%s 中的缓冲区共需 %u 字节，而可用的只有 %u 字节。请减小分块或减少缓冲区。",
               memory_name(memory), wanted, available);
}

static uint16_t carve(struct core *core, struct npu_site site, struct buffer *parent,
                      enum npu_memory memory, uint32_t bytes)
{
    uint32_t *allocated = parent ? &parent->allocated : &core->memories[memory].allocated;
    uint32_t offset = (parent ? parent->offset : 0) + *allocated;
    uint32_t size = MIN(round_up_to_block(bytes), (uint64_t)UINT32_MAX - offset);
    *allocated += size;
    warn_if_full(core, site, memory, *allocated,
                 parent ? parent->size : core->memories[memory].size);
    return add_buffer(core, site, memory, offset, size);
}

/* Returns NULL for the TPipe itself. */
static struct buffer *find_pool(const struct call *call, uint16_t pool, enum npu_memory memory)
{
    struct buffer *found = core_buffer(call->core, pool);
    REQUIRE(call, POOL_UNMADE, pool != NPU_UNMADE_POOL, 0);
    handles_require(call, memory < NPU_SCRATCH && (found || pool == 0));
    REQUIRE(call, POOL_MEMORY, !found || found->memory == memory, 0);
    return found;
}

static void count_in_pool(const struct call *call, struct buffer *pool, uint32_t buffers)
{
    pool->buffer_count += buffers;
    REQUIRE(call, POOL_BUFFERS, pool->buffer_count <= pool->buffer_limit, pool->buffer_count,
            pool->buffer_limit);
}

uint16_t npu_buffer_create(struct npu_site site, uint16_t pool, enum npu_memory memory,
                           uint32_t bytes)
{
    struct call call = call_within(site, "InitBuffer");
    struct buffer *parent = find_pool(&call, pool, memory);
    if (parent)
        count_in_pool(&call, parent, 1);
    else
        REQUIRE(&call, BUFFER_COUNT, ++call.core->usage.buffer_count <= PIPE_BUFFER_LIMIT, 0);
    return carve(call.core, site, parent, memory, bytes);
}

void npu_buffer_check_view(struct npu_site site, uint16_t buffer, uint32_t offset, uint64_t bytes)
{
    struct call call = call_within(site, offset ? "GetWithOffset" : "Get");
    const struct buffer *found = core_buffer(call.core, buffer);
    REQUIRE(&call, PLACE_ALIGNMENT, offset % BLOCK_BYTES == 0, offset);
    REQUIRE(&call, VIEW_SIZE, !found || offset + bytes <= found->size, (int64_t)(offset + bytes),
            found->size);
}

void npu_allocator_open(struct npu_site site, enum npu_memory memory)
{
    struct call call = call_within(site, "LocalMemAllocator");
    handles_require(&call, memory < NPU_SCRATCH);
    REQUIRE(&call, ONE_ALLOCATOR, !(call.core->usage.allocated_memories >> memory & 1), 0);
    call.core->usage.allocated_memories |= 1U << memory;
}

uint16_t npu_buffer_place(struct npu_site site, enum npu_memory memory, uint32_t offset,
                          uint32_t bytes)
{
    struct call call = call_within(site, "LocalTensor");
    struct core *core = call.core;
    handles_require(&call, memory < NPU_MEMORY_COUNT);
    int64_t end = (int64_t)offset + bytes, size = core->memories[memory].size;
    REQUIRE(&call, PLACE_ALIGNMENT, offset % BLOCK_BYTES == 0, offset);
    REQUIRE(&call, PLACE_SIZE, end <= size, end, size);
    /* Kernels make the same static tensor on every turn of a loop. */
    for (uint16_t number = core->buffers->len - 1; number > 0; number--) {
        const struct buffer *known = core_buffer(core, number);
        if (known->memory == memory && known->offset == offset && known->size == bytes &&
            known->state == BUFFER_UNQUEUED)
            return number;
    }
    return add_buffer(core, site, memory, offset, bytes);
}

uint16_t npu_buffer_spare(struct npu_site site, enum npu_memory memory)
{
    const struct local_memory *local = &scheduler_core()->memories[memory];
    uint32_t taken = MIN(local->allocated, local->size);
    return npu_buffer_place(site, memory, taken, local->size - taken);
}

uint64_t npu_array_push(struct npu_site site, uint32_t bytes)
{
    struct core *core = scheduler_core();
    struct local_memory *local = &core->memories[NPU_UB];
    uint32_t offset = local->allocated;
    /* The kernel may index the array itself, where no check would stop it. */
    if (offset + round_up_to_block(bytes) > local->size)
        REPORT_AND_STOP(core, site, FINDING_LOCAL_MEMORY_FULL,
                        "This array of %u bytes would start at byte %u of UB, which has %u.",
                        "这个 %u 字节的数组将从 UB 的第 %u 字节开始，而 UB 只有 %u 字节。", bytes,
                        offset, local->size);
    local->allocated += round_up_to_block(bytes);
    core_prepare_memory(core, NPU_UB, local->allocated);
    return npu_local_pointer(&(struct npu_tensor){.address = local->base + offset});
}

void npu_array_pop(uint32_t bytes)
{
    struct local_memory *local = &scheduler_core()->memories[NPU_UB];
    local->allocated -= MIN(round_up_to_block(bytes), local->allocated);
}

uint32_t npu_buffer_offset(uint16_t buffer)
{
    const struct buffer *found = core_buffer(scheduler_core(), buffer);
    return found ? found->offset : 0;
}

uint16_t npu_pool_create(struct npu_site site, uint16_t parent, enum npu_memory memory,
                         uint32_t bytes, uint32_t buffer_limit, uint16_t shared_with)
{
    struct call call = call_within(site, "InitBufPool");
    struct buffer *whole = find_pool(&call, parent, memory);
    const struct buffer *shared = find_pool(&call, shared_with, memory);
    if (shared)
        REQUIRE(&call, POOL_SHARED_SIZE, bytes <= shared->size, bytes, shared->size);
    else if (whole)
        count_in_pool(&call, whole, buffer_limit);
    uint16_t pool =
        shared ? add_buffer(call.core, site, memory, shared->offset, round_up_to_block(bytes))
               : carve(call.core, site, whole, memory, bytes);
    core_buffer(call.core, pool)->buffer_limit = buffer_limit;
    return pool;
}

static void release_memories(struct core *core)
{
    for (size_t i = 0; i < NPU_MEMORY_COUNT; i++)
        core->memories[i].allocated = 0;
    core->usage.buffer_count = 0;
}

void npu_pool_reset(struct npu_site site, uint16_t pool)
{
    struct core *core = scheduler_core();
    /* Memory is about to change hands, so whatever still uses it finishes first. */
    npu_pipe_barrier(site, NPU_PIPE_ALL);
    memset(core->usage.held_buffers, 0, sizeof core->usage.held_buffers);
    struct buffer *parent = core_buffer(core, pool);
    if (parent)
        parent->allocated = parent->buffer_count = 0;
    else if (pool == 0)
        release_memories(core);
}

void npu_pipe_open(struct npu_site site, void *pipe)
{
    struct call call = call_within(site, "TPipe");
    struct core *core = call.core;
    REQUIRE(&call, ONE_PIPE, !core->open_pipe, 0);
    core->open_pipe = pipe;
    core->usage.has_set_mask_mode = true;
    release_memories(core);
}

void npu_pipe_close(struct npu_site site, void *pipe, bool drain)
{
    struct core *core = scheduler_core();
    if (core->open_pipe != pipe)
        return;
    core->open_pipe = NULL;
    if (drain)
        npu_pipe_barrier(site, NPU_PIPE_ALL);
}

uint32_t npu_buffer_locate(struct npu_site site, uint16_t buffer, struct npu_tensor *tensor)
{
    struct core *core = call_within(site, "Get").core;
    const struct buffer *found = core_buffer(core, buffer);
    if (!found) {
        /* Kernels fetch buffers that this path never uses. Using one is the error. */
        REPORT(core, site, FINDING_QUEUE_MISUSE, SEVERITY_WARNING,
               "This buffer was never given to InitBuffer.",
               "这个缓冲区没有经过 InitBuffer 初始化。");
        return 0;
    }
    tensor->address = core->memories[found->memory].base + found->offset;
    tensor->buffer = buffer;
    tensor->memory = found->memory;
    return found->size;
}

struct npu_tensor npu_tensor_at(enum npu_memory memory, uint64_t pointer, enum npu_dtype dtype)
{
    const struct dtype_traits *type = dtype_traits(dtype);
    struct npu_tensor tensor = {GSIZE_TO_POINTER(pointer), 0, memory, dtype,
                                type ? type->size * 8 : 8, 0};
    if (memory != NPU_GLOBAL)
        tensor.address = scheduler_core()->memories[memory].base + pointer % MEMORY_SPACING;
    return tensor;
}

uint32_t npu_local_offset(const struct npu_tensor *tensor)
{
    return (uintptr_t)tensor->address % MEMORY_SPACING;
}

uint64_t npu_local_pointer(const struct npu_tensor *tensor)
{
    struct core *core = scheduler_core();
    core->uses_local_pointers = true;
    return core_is_confined(core) ? npu_local_offset(tensor) : (uintptr_t)tensor->address;
}
