#include "kernels/model/check/bounds.h"

#include "kernels/model/check/origins.h"
#include "kernels/model/check/place.h"

enum {
    GRANULE_BYTES = 512,
};

static void describe_excess(struct message *message, const struct step *step,
                            const struct footprint *footprint)
{
    if (footprint->tensor)
        MESSAGE_AT(message, place_of(step, footprint, footprint->extent),
                   "%2$s reaches %1$s. Check the block's offset, the loop count and the length of "
                   "the last tile.",
                   "%2$s 访问了%1$s。请检查 block 的偏移、循环次数和最后一块的长度。",
                   step_name(step));
    else
        MESSAGE_AT(message, place_of(step, footprint, footprint->extent),
                   "%2$s reaches %1$s. Check the element count against the size given to "
                   "InitBuffer, which is in bytes.",
                   "%2$s 访问了%1$s。请对照 InitBuffer 的大小（单位是字节）检查元素个数。",
                   step_name(step));
}

static void report_excess(const struct step *step, const struct footprint *footprint,
                          enum severity severity)
{
    describe_excess(
        report_count(step->core, step->instruction->site, FINDING_OUT_OF_BOUNDS, severity), step,
        footprint);
}

/* A card gives out memory in granules, and kernels that the vendor ships write to the rest. */
static bool is_in_slack(const struct footprint *footprint)
{
    const struct global_tensor *tensor = footprint->tensor;
    const struct allocation *allocation = tensor->region.allocation;
    size_t granted = divide_up(allocation->padded_size, GRANULE_BYTES) * GRANULE_BYTES;
    return tensor->region.size == allocation->size &&
           range_holds((struct range){allocation->start, allocation->start + granted},
                       footprint->extent);
}

static void check_global(const struct step *step, const struct footprint *footprint)
{
    const struct global_region *region = &footprint->tensor->region;
    if (range_holds(region->writable, footprint->extent))
        return;
    if ((step_surely_writes(step, footprint) && !is_in_slack(footprint)) ||
        !range_holds(region->allocation->readable, footprint->extent)) {
        report_excess(step, footprint, SEVERITY_ERROR);
        scheduler_stop();
    }
    if (footprint->tensor->role != NPU_ARGUMENT_TILING)
        report_excess(step, footprint, SEVERITY_WARNING);
}

/*
 * The compare register and Matmul's mailboxes are addressed as global memory is. In `cpu` mode a
 * kernel shares the host's memory, as it does with the vendor's toolkit.
 */
static void check_unallocated(const struct step *step, struct range extent)
{
    struct core *core = step->core;
    const struct npu_program *program = core->launch->program;
    uint8_t *bits = core->registers.compare_bits;
    if (core_is_confined(core) && !range_holds(core->mailboxes, extent) &&
        !range_holds((struct range){bits, bits + BLOCK_BYTES}, extent) &&
        !range_holds((struct range){program->data_start, program->data_end}, extent))
        REPORT_AND_STOP(
            core, step->instruction->site, FINDING_OUT_OF_BOUNDS,
            "%s reaches an address that is not in the device's memory. Check the offset, and pass "
            "the kernel only memory from aclrtMalloc.",
            "%s 访问的地址不在 Device 内存中。请检查偏移，并且只把 aclrtMalloc 申请的内存传给核函数。",
            step_name(step));
}

static void stop_outside_memory(struct core *core, const struct instruction *instruction,
                                const struct operand *operand, struct range extent)
{
    const struct local_memory *memory = &core->memories[operand->tensor.memory];
    const char *name = memory_name(operand->tensor.memory);
    const struct buffer *buffer = core_buffer(core, operand->tensor.buffer);
    if (buffer && (uint64_t)buffer->offset + buffer->size > memory->size)
        REPORT_AND_STOP(
            core, buffer->site, FINDING_LOCAL_MEMORY_FULL,
            "This buffer of %u bytes starts at byte %u of %s, which has %u on %s, and "
            "line %d uses the part that does not fit. Use smaller tiles or fewer buffers.",
            "这个 %1$u 字节的缓冲区从 %3$s 的第 %2$u 字节开始，而 %5$s 的 %3$s 只有 "
            "%4$u 字节，第 %6$d 行用到了放不下的部分。请减小分块或减少缓冲区。",
            buffer->size, buffer->offset, name, memory->size, core->soc->name,
            instruction->site.line);
    REPORT_AND_STOP(core, instruction->site, FINDING_OUT_OF_BOUNDS,
                    "%s reaches bytes %td to %td of %s, which has %u. Check the element count "
                    "against the size given to InitBuffer.",
                    "%1$s 访问了 %4$s 的第 %2$td 到 %3$td 字节，而它只有 %5$u 字节。"
                    "请对照 InitBuffer 的大小检查元素个数。",
                    instruction_name(instruction), extent.start - memory->base,
                    extent.end - memory->base, name, memory->size);
}

static void check_local(struct core *core, const struct instruction *instruction,
                        const struct operand *operand, struct range extent)
{
    const struct local_memory *memory = &core->memories[operand->tensor.memory];
    if (extent.start < memory->base || extent.end > memory->base + memory->size)
        stop_outside_memory(core, instruction, operand, extent);
    size_t excess = (uintptr_t)operand->tensor.address & (operand->alignment - 1);
    if (excess)
        REPORT_AND_STOP(core, instruction->site, FINDING_MISALIGNED,
                        "An operand of %s starts %zu bytes past a %u-byte boundary in %s. Index "
                        "this tensor by multiples of %u elements.",
                        "%1$s 的操作数在 %4$s 中偏离 %3$u 字节边界 %2$zu 字节。"
                        "该 Tensor 的下标应为 %5$u 的倍数。",
                        instruction_name(instruction), excess, operand->alignment,
                        memory_name(operand->tensor.memory),
                        operand->alignment * 8 / operand->tensor.element_bits);
    core_prepare_memory(core, operand->tensor.memory, extent.end - memory->base);
}

static void check_buffer(const struct step *step, const struct footprint *footprint)
{
    const struct buffer *buffer = footprint->buffer;
    if (!range_holds(footprint->bounds, footprint->extent) &&
        (footprint->operand->access & ACCESS_WRITE))
        report_excess(step, footprint, SEVERITY_WARNING);
    /* This does harm only if the buffer is refilled too soon, and that is a hazard of its own. */
    if (buffer->state == BUFFER_FREE)
        REPORT(step->core, step->instruction->site, FINDING_QUEUE_MISUSE, SEVERITY_WARNING,
               "%s uses a tensor that line %d has freed, so its queue no longer protects it. Call "
               "FreeTensor after the last use.",
               "%s 使用的 Tensor 已在第 %d 行释放，不再受队列保护。请在最后一次使用之后再调用 "
               "FreeTensor。",
               step_name(step), buffer->state_site.line);
}

void bounds_check(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    for (size_t i = 0; i < step->count; i++) {
        const struct footprint *footprint = &step->footprints[i];
        const struct operand *operand = footprint->operand;
        if (footprint->extent.start == footprint->extent.end)
            continue;
        if (!operand->tensor.address)
            REPORT_AND_STOP(step->core, instruction->site, FINDING_OUT_OF_BOUNDS,
                            "%s uses a tensor that has no memory. Get it from AllocTensor, DeQue "
                            "or Get first, or call SetGlobalBuffer.",
                            "%s 使用的 Tensor 没有对应的内存。请先通过 AllocTensor、DeQue 或 Get "
                            "获取它，或调用 SetGlobalBuffer。",
                            step_name(step));
        if (footprint->tensor)
            check_global(step, footprint);
        else if (operand->tensor.memory == NPU_GLOBAL)
            check_unallocated(step, footprint->extent);
        if (operand->tensor.memory != NPU_GLOBAL)
            check_local(step->core, instruction, operand, footprint->extent);
        if (footprint->buffer)
            check_buffer(step, footprint);
    }
}

/* Local memory that TPipe has not handed out is nobody's, and a card lets a kernel use it. */
static struct range others_memory(const struct step *step, const struct footprint *footprint)
{
    if (footprint->tensor)
        return footprint->tensor->role == NPU_ARGUMENT_TILING ? (struct range){0}
                                                              : footprint->extent;
    const struct local_memory *local = &step->core->memories[footprint->operand->tensor.memory];
    return (struct range){local->base, local->base + MIN(local->allocated, local->size)};
}

struct piece bounds_excess(const struct step *step, const struct footprint *footprint,
                           struct range range, int side)
{
    struct range outside = side == 0 ? (struct range){range.start, footprint->bounds.start}
                                     : (struct range){footprint->bounds.end, range.end};
    outside = range_overlap(range_overlap(outside, range), others_memory(step, footprint));
    if (range_bytes(outside) == 0)
        return (struct piece){0};
    bool is_padding = footprint->tensor && range_holds(footprint->tensor->region.writable, outside);
    struct message *message;
    uint64_t content = origins_count(step, footprint, outside, FINDING_OUT_OF_BOUNDS,
                                     is_padding ? SEVERITY_WARNING : SEVERITY_ERROR, &message);
    describe_excess(message, step, footprint);
    return (struct piece){outside, content};
}
