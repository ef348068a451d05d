/* Calls that move elements to other lanes: Brcb, the gathers, Scatter and the transposes. */
#include "kernels/model/execute/rearrange.h"
#include "kernels/model/api/vector.h"
#include "kernels/model/scheduler.h"

enum {
    BLOCKS_PER_REPEAT = REPEAT_BYTES / BLOCK_BYTES,
    LISTED_BLOCKS = 16,
};

void npu_fill_blocks(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, uint32_t repeats, struct npu_strides strides)
{
    uint64_t repeat_lanes = REPEAT_BYTES / tensor_element_bytes(destination);
    struct operand lanes = {.elements = repeats * repeat_lanes, .row_length = repeat_lanes};
    strides.block = MAX(strides.block, 1);
    vector_issue(scheduler_core(),
                 &(struct instruction){NPU_OP_Brcb,
                                       NPU_PIPE_V,
                                       site,
                                       {vector_operand(lanes, destination, ACCESS_WRITE, strides),
                                        operand_of_elements(source, ACCESS_READ,
                                                            (uint64_t)repeats * BLOCKS_PER_REPEAT)},
                                       .operand_count = 2});
}

/* The part of the indexed tensor between the lowest and the highest offset. */
static struct operand indexed_part(const struct npu_tensor *tensor, unsigned access,
                                   const struct operand *offsets, uint32_t base)
{
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (struct span span = {0}; span_next(&span, offsets, 1);) {
        const uint32_t *values = (const uint32_t *)operand_address(offsets, span.row, span.lane);
        for (size_t i = 0; i < span.length; i++) {
            lowest = MIN(lowest, values[i]);
            highest = MAX(highest, values[i]);
        }
    }
    size_t size = tensor_element_bytes(tensor);
    struct operand part =
        operand_of_elements(tensor, access, (highest - lowest + size - 1) / size + 1);
    part.tensor.address += (uint64_t)base + lowest;
    part.alignment = size;
    return part;
}

void npu_move_by_offsets(struct npu_site site, const struct npu_vector_call *call, uint32_t base)
{
    struct core *core = scheduler_core();
    struct npu_tensor ordered = *call->tensors[0], indexed = *call->tensors[1];
    if (call->operation == NPU_OP_Gatherb)
        ordered.element_bits = indexed.element_bits = BLOCK_BYTES * 8;
    unsigned repeat_lanes = REPEAT_BYTES / tensor_element_bytes(&ordered);
    struct operand lanes = vector_choose_lanes(core, &call->lanes, repeat_lanes);
    if (lanes.elements == 0 || !core->is_vector)
        return;

    struct npu_strides adjacent = {1, repeat_lanes * sizeof(uint32_t) / BLOCK_BYTES};
    struct operand offsets = vector_operand(lanes, call->tensors[2], ACCESS_READ, adjacent);
    bool scatters = call->operation == NPU_OP_Scatter;
    struct instruction instruction = {call->operation, NPU_PIPE_V, site, .operand_count = 3,
                                      .offset_origin = indexed.address + base};
    instruction.operands[scatters] =
        vector_operand(lanes, &ordered, scatters ? ACCESS_READ : ACCESS_WRITE, call->strides[0]);
    instruction.operands[!scatters] =
        indexed_part(&indexed, ACCESS_READ | (scatters ? ACCESS_WRITE : 0), &offsets, base);
    instruction.operands[2] = offsets;
    instruction_issue(core, &instruction);
}

uint64_t npu_compact(struct npu_site site, const struct npu_vector_call *call, uint32_t counted)
{
    struct core *core = scheduler_core();
    if (!core->is_vector)
        return 0;
    uint64_t repeat_lanes = REPEAT_BYTES / tensor_element_bytes(call->tensors[1]);
    struct operand lanes = {.row_length = counted ? counted : repeat_lanes};
    lanes.elements = call->lanes.repeats * lanes.row_length;
    /* This chip counts the elements of all repeats together. */
    if (counted && core->soc->family->core == SOC_CORE_310P)
        lanes = (struct operand){.elements = counted, .row_length = repeat_lanes};

    struct instruction instruction = {NPU_OP_GatherMask, NPU_PIPE_V, site, .operand_count = 2,
                                      .mode = call->mode};
    instruction.operands[1] =
        vector_operand(lanes, call->tensors[1], ACCESS_READ, call->strides[1]);
    if (call->selector)
        instruction.operands[instruction.operand_count++] = vector_bit_operand(
            lanes, call->selector, ACCESS_READ, call->strides[2].repeat * BLOCK_BYTES * 8);
    uint64_t kept = rearrange_count_kept(&instruction);
    instruction.operands[0] = operand_of_elements(call->tensors[0], ACCESS_WRITE, kept);
    instruction_issue(core, &instruction);
    return kept;
}

static void issue_transpose(struct npu_site site, enum npu_operation operation,
                            const struct npu_tensor *destination, const struct npu_tensor *source,
                            struct npu_matrices shape)
{
    uint64_t count = (uint64_t)shape.count * shape.rows * shape.columns;
    vector_issue(scheduler_core(),
                 &(struct instruction){operation,
                                       NPU_PIPE_V,
                                       site,
                                       {operand_of_elements(destination, ACCESS_WRITE, count),
                                        operand_of_elements(source, ACCESS_READ, count)},
                                       .operand_count = 2,
                                       .matrices = shape});
}

void npu_transpose(struct npu_site site, const struct npu_tensor *destination,
                   const struct npu_tensor *source, struct npu_matrices shape)
{
    issue_transpose(site, NPU_OP_Transpose, destination, source, shape);
}

/* Copies each listed block of every repeat to or from its row of the matrices. */
static void move_listed_blocks(struct npu_site site, struct npu_tensor matrices,
                               const struct npu_block_list *list, uint32_t repeats, bool to_list)
{
    /* One-byte types use half of each block. */
    size_t bytes = matrices.element_bits == 8 ? BLOCK_BYTES / 2 : BLOCK_BYTES;
    size_t length = bytes / tensor_element_bytes(&matrices);
    int64_t stride = (int64_t)list->repeat_stride * BLOCK_BYTES;
    for (size_t i = 0; i < LISTED_BLOCKS; i++, matrices.address += bytes) {
        struct npu_tensor block = npu_tensor_at(NPU_UB, list->addresses[i], matrices.dtype);
        /* A single repeat starts one stride on. */
        block.address += (repeats == 1 ? stride : 0) + (list->high_half ? BLOCK_BYTES - bytes : 0);
        struct instruction copy = {NPU_OP_Copy, NPU_PIPE_V, site, .operand_count = 2};
        copy.operands[!to_list] =
            operand_of_rows(&block, to_list ? ACCESS_WRITE : ACCESS_READ, repeats, length, stride);
        copy.operands[to_list] = operand_of_rows(&matrices, to_list ? ACCESS_READ : ACCESS_WRITE,
                                                 repeats, length, (int64_t)bytes * LISTED_BLOCKS);
        copy.operands[0].alignment = copy.operands[1].alignment = bytes;
        vector_issue(scheduler_core(), &copy);
    }
}

void npu_transpose_blocks(struct npu_site site, enum npu_dtype dtype, uint32_t repeats,
                          const struct npu_block_list *destination,
                          const struct npu_block_list *source)
{
    struct npu_tensor matrices = npu_tensor_at(NPU_UB, 0, dtype);
    matrices.memory = NPU_SCRATCH;
    matrices.address = scheduler_core()->memories[NPU_SCRATCH].base;
    uint32_t columns = matrices.element_bits == 32 ? 8 : 16;
    move_listed_blocks(site, matrices, source, repeats, false);
    issue_transpose(site, NPU_OP_TransDataTo5HD, &matrices, &matrices,
                    (struct npu_matrices){repeats, LISTED_BLOCKS, columns});
    move_listed_blocks(site, matrices, destination, repeats, true);
}
