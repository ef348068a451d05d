#include "kernels/model/machine/core.h"

#include <string.h>
#include <sys/mman.h>

enum {
    MAPPING_BYTES = (NPU_MEMORY_COUNT + 1) * MEMORY_SPACING,
    /* A card has 32 KiB, but the toolkit's objects are larger here, and nothing is optimised. */
    STACK_BYTES = MEMORY_SPACING / 2,
};

struct core *core_new(const struct soc *soc, const struct npu_launch *launch, unsigned index)
{
    uint8_t *mapping = mmap(NULL, MAPPING_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        g_error("no memory for a core");
    struct core *core = g_aligned_alloc0(1, sizeof *core, _Alignof(struct core));
    core->soc = soc;
    core->launch = launch;
    core->index = index;
    core->buffers = g_array_new(false, true, sizeof(struct buffer));

    const unsigned kib[NPU_MEMORY_COUNT] = {
        [NPU_UB] = soc->ub_kib,
        [NPU_L1] = soc->l1_kib,
        [NPU_L0A] = SOC_L0A_KIB,
        [NPU_L0B] = SOC_L0B_KIB,
        [NPU_L0C] = soc->l0c_kib,
        [NPU_BIAS_TABLE] = soc->family->core == SOC_CORE_950 ? 4 : 1,
        [NPU_FIXPIPE_TABLE] = soc->family->core == SOC_CORE_950 ? 4 : 2,
        [NPU_SCRATCH] = MEMORY_SPACING / 1024,
    };
    /* Global memory is not the core's, so its entry keeps the mapping. */
    core->memories[NPU_GLOBAL].base = mapping;
    uint8_t *aligned = mapping + -(uintptr_t)mapping % MEMORY_SPACING;
    for (size_t i = NPU_UB; i < NPU_MEMORY_COUNT; i++) {
        struct local_memory *memory = &core->memories[i];
        memory->base = aligned + i * MEMORY_SPACING;
        memory->size = kib[i] * 1024;
        if (mprotect(memory->base, memory->size, PROT_READ | PROT_WRITE) < 0)
            g_error("no memory for a core");
    }
    /* Global memory's place holds the stack, and a gap after it. */
    core->stack = (struct range){aligned, aligned + STACK_BYTES};
    if (mprotect(aligned, STACK_BYTES, PROT_READ | PROT_WRITE) < 0)
        g_error("no memory for a core");
    return core;
}

void core_free(struct core *core)
{
    munmap(core->memories[NPU_GLOBAL].base, MAPPING_BYTES);
    g_array_unref(core->buffers);
    for (size_t id = 0; id < G_N_ELEMENTS(core->received_flags); id++)
        g_queue_clear_full(&core->received_flags[id], g_free);
    for (size_t mode = 0; mode < CORE_FLAG_MODES; mode++)
        for (size_t id = 0; id < CORE_FLAG_LIMIT; id++)
            g_queue_clear_full(&core->sent_flags[mode][id], g_free);
    g_clear_pointer(&core->block_signals, g_hash_table_unref);
    g_aligned_free(core);
}

void core_begin_block(struct core *core, uint32_t block)
{
    core->block = block;
    core->open_pipe = NULL;
    core->usage = (struct usage){0};
    core->shared_products = 0;
    core->drives_cube = false;
    core->uses_local_pointers = false;
    core->subscripted = (struct npu_tensor){0};
    core->stack_top = core->stack.start;
    g_array_set_size(core->buffers, 1);
    for (size_t i = 0; i < NPU_MEMORY_COUNT; i++)
        core->memories[i].allocated = 0;
    core->registers = (struct registers){
        .mask = {UINT64_MAX, UINT64_MAX},
        .atomic_operation = NPU_OP_DataCopy,
        .dequantize_scale = 1,
        .cube = {.image_repeats = 1, .drained_matrices = 1},
        .saturates = core->soc->family->saturates,
    };
}

/*
 * Poison is a large number, a large negative one and a NaN in turn, as far as the type and the chip
 * have them, so that a sum, maximum or minimum over it is wrong. Each core starts with another.
 */
void core_fill_with_garbage(const struct core *core, enum npu_memory memory, struct range range)
{
    static const uint32_t POISON[] = {0x7b7b7b7b, 0xf9f9f9f9, 0x7fff7fff};
    size_t first = (uintptr_t)range.start % MEMORY_SPACING + sizeof *POISON * core->index;
    size_t period = sizeof *POISON * (core->soc->family->saturates ? 2 : 3);
    bool is_poisoned = core->is_poisoned && memory != NPU_SCRATCH;
    uint8_t pattern[sizeof POISON];
    for (size_t i = 0; i < period; i++)
        pattern[i] = is_poisoned ? ((const uint8_t *)POISON)[(first + i) % period] : GARBAGE_BYTE;
    range_fill(range, pattern, period);
}

void core_prepare_memory(struct core *core, enum npu_memory memory, uint64_t end)
{
    struct local_memory *local = &core->memories[memory];
    end = MIN(end, local->size);
    if (end <= local->prepared)
        return;
    core_fill_with_garbage(core, memory,
                           (struct range){local->base + local->prepared, local->base + end});
    local->prepared = end;
}

uint32_t core_sub_block_count(const struct core *core)
{
    return core->launch->kind == NPU_KERNEL_MIX_1_2 && !core->is_cube ? 2 : 1;
}

uint32_t core_block_index(const struct core *core)
{
    return core->block * core_sub_block_count(core) + core->sub_block;
}

const char *memory_name(enum npu_memory memory)
{
    static const char *const NAMES[NPU_MEMORY_COUNT] = {"GM",  "UB", "L1", "L0A", "L0B",
                                                        "L0C", "BT", "FB", "UB"};
    return NAMES[memory];
}

const char *pipe_name(enum npu_pipe pipe)
{
    static const char *const NAMES[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", "ALL"};
    return NAMES[pipe];
}
