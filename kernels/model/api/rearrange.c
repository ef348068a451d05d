/* Calls that move elements to other lanes: Brcb, the gathers, Scatter and the transposes. */
#include "kernels/model/execute/rearrange.h"
#include "kernels/model/api/vector.h"
#include "kernels/model/api/vector_rules.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/range_map.h"
#include "kernels/model/machine/report.h"
#include "kernels/model/threads/backlog.h"

enum {
    BLOCKS_PER_REPEAT = REPEAT_BYTES / BLOCK_BYTES,
    LISTED_BLOCKS = 16,
};

void npu_fill_blocks(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, uint32_t repeats, struct npu_strides strides)
{
    struct call call = call_begin(site, "Brcb");
    if (!call.core->is_vector)
        return;
    vector_rules_check_pair(&call, NPU_OP_Brcb, destination, source);
    repeats = vector_rules_check_repeats(&call, repeats);
    REQUIRE(&call, BLOCK_STRIDE, strides.block > 0, 0);
    if (call.core->soc->family->core == SOC_CORE_310P)
        vector_rules_use_reserve(&call);
    uint64_t repeat_lanes = REPEAT_BYTES / tensor_element_bytes(destination);
    struct operand lanes = {.elements = repeats * repeat_lanes, .row_length = repeat_lanes};
    strides.block = MAX(strides.block, 1);
    instruction_issue(call.core, &(struct instruction){
                                     NPU_OP_Brcb,
                                     NPU_PIPE_V,
                                     site,
                                     {vector_operand(lanes, destination, ACCESS_WRITE, strides),
                                      operand_of_elements(source, ACCESS_READ,
                                                          (uint64_t)repeats * BLOCKS_PER_REPEAT)},
                                     .operand_count = 2});
}

/* Offsets and patterns decide what an instruction touches, so they are read before its checks. */
static void prepare_to_read(const struct call *call, const struct operand *operand)
{
    const struct local_memory *memory = &call->core->memories[NPU_UB];
    struct range extent = operand_extent(operand);
    if (!range_holds((struct range){memory->base, memory->base + memory->size}, extent))
        REPORT_AND_STOP(
            call->core, call->site, FINDING_OUT_OF_BOUNDS,
            "%s reads its offsets or its pattern from outside UB. Check that tensor and "
            "the element count.",
            "%s 的偏移或掩码 Tensor 超出了 UB。请检查该 Tensor 和元素个数。", call->name);
    backlog_settle();
    core_prepare_memory(call->core, NPU_UB, extent.end - memory->base);
}

/* The part of the indexed tensor between the lowest and the highest offset. */
static struct operand indexed_part(const struct call *call, const struct npu_tensor *tensor,
                                   unsigned access, const struct operand *offsets, uint32_t base)
{
    uint32_t lowest = UINT32_MAX, highest = 0, all_bits = base;
    for (struct span span = {0}; span_next(&span, offsets, 1);) {
        const uint32_t *values = (const uint32_t *)operand_address(offsets, span.row, span.lane);
        for (size_t i = 0; i < span.length; i++) {
            lowest = MIN(lowest, values[i]);
            highest = MAX(highest, values[i]);
            all_bits |= values[i];
        }
    }
    size_t size = tensor_element_bytes(tensor);
    REQUIRE(call, OFFSET_ALIGNMENT, all_bits % size == 0, (int64_t)size);
    REQUIRE(call, OFFSET_RANGE, size > 2 || highest / size <= UINT16_MAX, highest);
    REQUIRE(call, INDEXED_ALIGNMENT, (uintptr_t)tensor->address % BLOCK_BYTES == 0, 0);
    struct operand part = operand_of_elements(tensor, access, (highest - lowest) / size + 1);
    part.tensor.address += (uint64_t)base + lowest;
    part.alignment = size;
    return part;
}

static void check_offsets_differ(const struct call *call, const struct operand *offsets)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (struct span span = {0}; span_next(&span, offsets, 1);) {
        const uint32_t *values = (const uint32_t *)operand_address(offsets, span.row, span.lane);
        for (size_t i = 0; i < span.length; i++)
            REQUIRE(call, REPEATED_OFFSET, g_hash_table_add(seen, GUINT_TO_POINTER(values[i])),
                    values[i]);
    }
}

void npu_move_by_offsets(struct npu_site site, const struct npu_vector_call *call, uint32_t base)
{
    struct call entry = vector_rules_begin(site, call->operation, NPU_OP_Gather, NPU_OP_Scatter);
    struct core *core = entry.core;
    if (!core->is_vector)
        return;
    vector_rules_check_pair(&entry, call->operation, call->tensors[0], call->tensors[1]);
    vector_rules_check_operand(&entry, call->tensors[2]);
    handles_require(&entry, call->tensors[2]->element_bits == 32);
    struct npu_tensor ordered = *call->tensors[0], indexed = *call->tensors[1];
    struct npu_lanes chosen = call->lanes;
    if (call->operation == NPU_OP_Gatherb) {
        ordered.element_bits = indexed.element_bits = BLOCK_BYTES * 8;
        chosen.mask[0] =
            (uint64_t)vector_rules_check_repeats(&entry, chosen.repeats) * BLOCKS_PER_REPEAT;
    }
    unsigned repeat_lanes = REPEAT_BYTES / tensor_element_bytes(&ordered);
    chosen = vector_rules_check_lanes(&entry, chosen, repeat_lanes, false);
    struct operand lanes = vector_choose_lanes(core, &chosen, repeat_lanes);
    if (lanes.elements == 0)
        return;

    struct npu_strides adjacent = {1, repeat_lanes * sizeof(uint32_t) / BLOCK_BYTES};
    struct operand offsets = vector_operand(lanes, call->tensors[2], ACCESS_READ, adjacent);
    prepare_to_read(&entry, &offsets);
    bool scatters = call->operation == NPU_OP_Scatter;
    struct instruction instruction = {call->operation, NPU_PIPE_V, site, .operand_count = 3,
                                      .offset_origin = indexed.address + base};
    instruction.operands[scatters] =
        vector_operand(lanes, &ordered, scatters ? ACCESS_READ : ACCESS_WRITE, call->strides[0]);
    instruction.operands[!scatters] =
        indexed_part(&entry, &indexed, ACCESS_READ | (scatters ? ACCESS_WRITE : 0), &offsets, base);
    instruction.operands[2] = offsets;
    if (scatters)
        check_offsets_differ(&entry, &offsets);
    instruction_issue(core, &instruction);
}

uint64_t npu_compact(struct npu_site site, const struct npu_vector_call *call)
{
    struct call entry = call_begin(site, "GatherMask");
    struct core *core = entry.core;
    if (!core->is_vector)
        return 0;
    vector_rules_check_pair(&entry, NPU_OP_GatherMask, call->tensors[0], call->tensors[1]);
    if (call->selector)
        vector_rules_check_operand(&entry, call->selector);
    else
        REQUIRE_RANGE(&entry, BUILT_IN_PATTERN, call->mode);
    /* The call ends in the normal mode, whichever it began in. */
    npu_set_mask_counting(false);
    uint64_t counted = call->lanes.mask[0];
    if (call->lanes.choice == NPU_LANES_COUNT && counted == 0) {
        constraint_report(&entry, CONSTRAINT_COUNTED_MASK, (struct constraint_numbers){0});
        return 0;
    }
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
    if (lanes.elements == 0)
        return 0;
    if (call->selector) {
        instruction.operands[instruction.operand_count++] = vector_bit_operand(
            lanes, call->selector, ACCESS_READ, call->strides[2].repeat * BLOCK_BYTES * 8);
        prepare_to_read(&entry, &instruction.operands[2]);
    }
    uint64_t kept = rearrange_count_kept(&instruction);
    instruction.operands[0] = operand_of_elements(call->tensors[0], ACCESS_WRITE, kept);
    instruction_issue(core, &instruction);
    return kept;
}

static void issue_transpose(struct npu_site site, enum npu_operation operation,
                            const struct npu_tensor *destination, const struct npu_tensor *source,
                            struct npu_matrices shape, bool changes_layout)
{
    uint64_t count = (uint64_t)shape.count * shape.rows * shape.columns;
    vector_issue(scheduler_core(),
                 &(struct instruction){operation,
                                       NPU_PIPE_V,
                                       site,
                                       {operand_of_elements(destination, ACCESS_WRITE, count),
                                        operand_of_elements(source, ACCESS_READ, count)},
                                       .operand_count = 2,
                                       .mode = changes_layout,
                                       .matrices = shape});
}

static void check_layout_change(const struct call *call, const struct npu_transpose_call *request)
{
    int64_t size = (int64_t)tensor_element_bytes(request->source);
    int64_t pixels = (int64_t)request->height * request->width;
    REQUIRE_RANGE(call, TRANSPOSE_CHANNELS, request->channels);
    REQUIRE_RANGE(call, TRANSPOSE_PIXELS, pixels);
    REQUIRE(call, TRANSPOSE_PLANE, pixels * size % BLOCK_BYTES == 0, pixels * size);
    if (!(call->core->soc->family->core & (SOC_CORE_A2 | SOC_CORE_950)))
        return;
    vector_rules_check_operand(call, request->work_space);
    int64_t squares =
        request->kind == NPU_TRANSPOSE_TO_NHWC ? request->channels + 2 : request->channels * 2 + 1;
    int64_t needed = squares * (size == 1 ? 2 : 1) * LISTED_BLOCKS * BLOCK_BYTES;
    int64_t room = handles_room(call->core, request->work_space);
    REQUIRE(call, WORK_SPACE, room >= needed, needed, room);
    instruction_overwrite(call->core, call->site, call->name, request->work_space,
                          MIN(needed, room));
}

void npu_transpose(struct npu_site site, const struct npu_transpose_call *request)
{
    struct call call = call_begin(site, "Transpose");
    if (!call.core->is_vector)
        return;
    vector_rules_check_pair(&call, NPU_OP_Transpose, request->destination, request->source);
    handles_require(&call, request->kind <= NPU_TRANSPOSE_TO_NCHW);
    struct npu_matrices shape = {1, LISTED_BLOCKS, LISTED_BLOCKS};
    uint32_t pixels = (uint32_t)request->height * request->width;
    bool changes_layout = request->kind > NPU_TRANSPOSE_SQUARE;
    if (changes_layout) {
        check_layout_change(&call, request);
        shape = request->kind == NPU_TRANSPOSE_TO_NHWC
                    ? (struct npu_matrices){request->images, request->channels, pixels}
                    : (struct npu_matrices){request->images, pixels, request->channels};
    } else {
        REQUIRE(&call, TRANSPOSE_SQUARE,
                request->height == shape.rows && request->width == shape.columns, 0);
    }
    issue_transpose(site, NPU_OP_Transpose, request->destination, request->source, shape,
                    changes_layout);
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
    struct call call = call_begin(site, "TransDataTo5HD");
    struct npu_tensor matrices = npu_tensor_at(NPU_UB, 0, dtype);
    if (!call.core->is_vector)
        return;
    vector_rules_check_pair(&call, NPU_OP_TransDataTo5HD, &matrices, &matrices);
    REQUIRE(&call, HIGH_HALF,
            matrices.element_bits == 8 || !(destination->high_half || source->high_half), 0);
    matrices.memory = NPU_SCRATCH;
    matrices.address = scheduler_core()->memories[NPU_SCRATCH].base;
    uint32_t columns = matrices.element_bits == 32 ? 8 : 16;
    move_listed_blocks(site, matrices, source, repeats, false);
    issue_transpose(site, NPU_OP_TransDataTo5HD, &matrices, &matrices,
                    (struct npu_matrices){repeats, LISTED_BLOCKS, columns}, false);
    move_listed_blocks(site, matrices, destination, repeats, true);
}
