#include "kernels/model/check/bounds.h"

#include "kernels/model/global_memory.h"
#include "kernels/model/report.h"

static void check_global(struct core *core, const struct instruction *instruction,
                         const struct operand *operand, struct range extent)
{
    /* Memory that the device did not allocate has no known bounds. */
    struct global_region region;
    if (!global_memory_find_region(&region, core->launch, operand->tensor.address))
        return;
    bool writes = operand->access & ACCESS_WRITE && instruction->operation != NPU_OP_Subscript;
    struct range allowed = writes ? region.writable : region.allocation->readable;
    if (extent.start >= allowed.start && extent.end <= allowed.end)
        return;
    REPORT_AND_STOP(core, instruction->site, FINDING_OUT_OF_BOUNDS,
                    "%s reaches bytes %td to %td of %s in global memory, which has %zu. Check the "
                    "block's offset, the loop count and the length of the last tile.",
                    "%1$s 访问了全局内存中 %4$s 的第 %2$td 到 %3$td 字节，而它只有 %5$zu 字节。"
                    "请检查 block 的偏移、循环次数和最后一块的长度。",
                    instruction_name(instruction), extent.start - region.writable.start,
                    extent.end - region.writable.start, region.name, region.size);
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

void bounds_check(struct core *core, const struct instruction *instruction)
{
    for (size_t i = 0; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        struct range extent = operand_extent(operand);
        if (extent.start == extent.end)
            continue;
        if (!operand->tensor.address)
            REPORT_AND_STOP(core, instruction->site, FINDING_OUT_OF_BOUNDS,
                            "%s uses a tensor that has no memory. Get it from AllocTensor, DeQue "
                            "or Get first, or call SetGlobalBuffer.",
                            "%s 使用的 Tensor 没有对应的内存。请先通过 AllocTensor、DeQue 或 Get "
                            "获取它，或调用 SetGlobalBuffer。",
                            instruction_name(instruction));
        if (operand->tensor.memory == NPU_GLOBAL)
            check_global(core, instruction, operand, extent);
        else
            check_local(core, instruction, operand, extent);
    }
}
