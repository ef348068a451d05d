/* Reductions over pairs, blocks, repeats and whole tensors. */
#include <math.h>

#include "kernels/model/api/sync.h"
#include "kernels/model/api/vector.h"
#include "kernels/model/api/vector_rules.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/threads/backlog.h"

/* Of value and index, in elements. An index alone always takes four bytes. */
static unsigned result_length(const struct npu_reduce_call *call)
{
    if (call->reduction == NPU_REDUCE_SUM || call->order == NPU_ONLY_VALUE)
        return 1;
    return call->order == NPU_ONLY_INDEX ? MAX(1, 32 / call->destination->element_bits) : 2;
}

static struct operand results_of_repeats(const struct npu_reduce_call *call, uint64_t repeats)
{
    unsigned length = result_length(call);
    size_t bytes = length * tensor_element_bytes(call->destination);
    struct operand results = operand_of_rows(call->destination, ACCESS_WRITE, repeats, length,
                                             (int64_t)(call->result_stride * bytes));
    results.alignment = bytes;
    return results;
}

static uint64_t groups_in(uint64_t lanes, unsigned group_lanes)
{
    return (lanes + group_lanes - 1) / group_lanes;
}

/* Leaves out the groups whose lanes are all masked. */
static struct operand results_of_groups(const struct npu_reduce_call *call,
                                        const struct operand *source, unsigned group_lanes)
{
    size_t repeat_bytes = REPEAT_BYTES / group_lanes;
    struct operand results = operand_of_rows(
        call->destination, ACCESS_WRITE, source->elements / source->row_length,
        groups_in(source->row_length, group_lanes), (int64_t)(call->result_stride * repeat_bytes));
    results.elements += groups_in(source->elements % source->row_length, group_lanes);
    results.alignment = MIN(repeat_bytes, BLOCK_BYTES);
    results.masked = source->masked;
    for (unsigned lane = 0; source->masked && lane < source->row_length; lane++)
        results.mask[0] |= (source->mask[lane / 64] >> lane % 64 & 1) << lane / group_lanes;
    return results;
}

static bool chip_has_order(const struct core *core, enum npu_reduce_order order)
{
    enum soc_core chip = core->soc->family->core;
    return order == NPU_VALUE_THEN_INDEX ||
           (chip == SOC_CORE_310P && order == NPU_INDEX_THEN_VALUE) ||
           (chip == SOC_CORE_310B && order == NPU_ONLY_VALUE);
}

static void check_arguments(const struct call *call, const struct npu_reduce_call *request)
{
    vector_rules_check_pair(call, request->operation, request->destination, request->source);
    if (request->work_space)
        vector_rules_check_operand(call, request->work_space);
    if (request->source->element_bits == 64)
        npu_report_unsupported("a reduction of 64-bit integers");
    handles_require(call, request->reduction <= NPU_REDUCE_MIN && request->order <= NPU_ONLY_INDEX);
    REQUIRE_RANGE(call, REDUCE_STRIDE, (int32_t)request->result_stride);
    REQUIRE_RANGE(call, REDUCE_STRIDE, (int32_t)request->source_strides.block);
    REQUIRE_RANGE(call, REDUCE_STRIDE, (int32_t)request->source_strides.repeat);
    if (request->operation == NPU_OP_ReduceRepeat && request->reduction != NPU_REDUCE_SUM)
        REQUIRE(call, REDUCE_ORDER, chip_has_order(call->core, request->order), 0);
}

static bool sums_in_sequence(const struct core *core, const struct npu_reduce_call *call)
{
    return call->operation == NPU_OP_ReduceSum && call->lanes.choice == NPU_LANES_COUNT &&
           core->soc->family->core == SOC_CORE_A2;
}

/* Each round leaves one result for each repeat of the last. An index needs all the rounds kept. */
static uint64_t work_space_bytes(const struct npu_reduce_call *call, uint64_t first_round)
{
    uint64_t bytes = round_up_to_block(first_round);
    size_t pair_bytes = 2 * tensor_element_bytes(call->source);
    for (uint64_t round = first_round; call->order != NPU_ONLY_VALUE && round > pair_bytes;) {
        round = divide_up(round, REPEAT_BYTES) * pair_bytes;
        bytes += round_up_to_block(round);
    }
    return bytes;
}

static void use_work_space(const struct call *call, const struct npu_reduce_call *request,
                           uint64_t repeats)
{
    bool is_950 = call->core->soc->family->core == SOC_CORE_950;
    bool is_sum = request->reduction == NPU_REDUCE_SUM;
    if (sums_in_sequence(call->core, request) || (is_950 && !is_sum))
        return;
    size_t size = tensor_element_bytes(request->source);
    uint64_t first_round = repeats * size * (is_sum ? 1 : 2);
    int64_t needed = (int64_t)work_space_bytes(request, first_round);
    int64_t room = handles_room(call->core, request->work_space);
    REQUIRE(call, WORK_SPACE, room >= needed, needed, room);
    /* The result comes last, and may be put in the same space. */
    struct npu_tensor space = *request->work_space;
    uint64_t kept =
        space.address == request->destination->address ? result_length(request) * size : 0;
    if (repeats < 2 || is_950 || !space.address ||
        (uintptr_t)request->destination->address - (uintptr_t)space.address - 1 < first_round)
        return;
    space.address += kept;
    instruction_overwrite(call->core, call->site, call->name, &space, first_round - kept);
}

/* What the newer chips write for a group whose lanes are all masked. */
static uint64_t empty_result(const struct core *core, const struct npu_reduce_call *call)
{
    if (call->reduction == NPU_REDUCE_SUM)
        return 0;
    float limit = call->reduction == NPU_REDUCE_MAX ? -INFINITY : INFINITY;
    uint64_t bits = 0;
    elements_store_floats(&bits, call->destination->dtype, &limit, 1, core->soc->family->saturates);
    return bits;
}

static void fill_empty_groups(struct core *core, const struct npu_reduce_call *call,
                              const struct instruction *reduction, unsigned groups)
{
    const struct operand *results = &reduction->operands[0];
    bool is_full = !results->masked && results->row_length == groups;
    if (is_full || core->registers.mask_counts ||
        !(core->soc->family->core & (SOC_CORE_310B | SOC_CORE_950)))
        return;
    struct operand rest = operand_of_rows(call->destination, ACCESS_WRITE, operand_rows(results),
                                          groups, results->row_stride);
    rest.alignment = results->alignment;
    rest.masked = true;
    rest.mask[0] = results->masked ? ~results->mask[0] : UINT64_MAX << results->row_length;
    struct instruction fill = {NPU_OP_Duplicate,
                               NPU_PIPE_V,
                               reduction->site,
                               {rest},
                               .operand_count = 1,
                               .scalar = empty_result(core, call),
                               .routine = instruction_name(reduction)};
    instruction_issue(core, &fill);
}

static void issue_reduction(struct core *core, struct npu_site site,
                            const struct npu_reduce_call *call, struct operand source)
{
    unsigned repeat_lanes = REPEAT_BYTES / tensor_element_bytes(call->source);
    struct instruction instruction = {call->operation, NPU_PIPE_V, site, .operand_count = 2,
                                      .mode = call->reduction};
    instruction.order = call->reduction == NPU_REDUCE_SUM ? NPU_ONLY_VALUE : call->order;
    instruction.operands[1] = source;
    if (call->operation == NPU_OP_ReducePairElem || call->operation == NPU_OP_ReduceDataBlock) {
        instruction.group_lanes = call->operation == NPU_OP_ReducePairElem ? 2 : repeat_lanes / 8;
        instruction.operands[0] = results_of_groups(call, &source, instruction.group_lanes);
    } else if (call->operation == NPU_OP_ReduceRepeat) {
        instruction.group_lanes = repeat_lanes;
        instruction.operands[0] = results_of_repeats(call, operand_rows(&source));
    } else {
        instruction.operands[0] = results_of_repeats(call, 1);
        instruction.sums_in_sequence = sums_in_sequence(core, call);
    }
    instruction_issue(core, &instruction);
    if (instruction.group_lanes > 0 && instruction.group_lanes < repeat_lanes)
        fill_empty_groups(core, call, &instruction, repeat_lanes / instruction.group_lanes);
}

void npu_reduce(struct npu_site site, const struct npu_reduce_call *request)
{
    struct call call =
        vector_rules_begin(site, request->operation, NPU_OP_ReduceRepeat, NPU_OP_ReduceMin);
    struct core *core = call.core;
    if (!core->is_vector)
        return;
    check_arguments(&call, request);
    bool is_whole = request->work_space;
    unsigned repeat_lanes = REPEAT_BYTES / tensor_element_bytes(request->source);
    struct npu_lanes chosen =
        vector_rules_check_lanes(&call, request->lanes, repeat_lanes, is_whole);
    struct operand source = vector_operand(vector_choose_lanes(core, &chosen, repeat_lanes),
                                           request->source, ACCESS_READ, request->source_strides);
    core->usage.reduction = (struct reduction_use){
        request->operation,
        request->reduction,
        request->source->dtype,
        .is_adjacent = request->source_strides.block == 1 && request->source_strides.repeat == 8,
        .is_by_count = chosen.choice == NPU_LANES_COUNT,
        .is_in_counter_mode = core->registers.mask_counts,
    };
    if (source.elements == 0)
        return;
    bool has_index = is_whole && request->order != NPU_ONLY_VALUE;
    REQUIRE(&call, REDUCE_HALF_INDEX,
            !has_index || request->source->element_bits > 16 || source.elements <= UINT16_MAX + 1,
            (int64_t)source.elements);
    issue_reduction(core, site, request, source);
    if (is_whole)
        use_work_space(&call, request, operand_rows(&source));
    /* These finish on the scalar unit, which orders whatever follows. */
    if (has_index || sums_in_sequence(core, request))
        sync_imply_flag(core, site, NPU_PIPE_V, NPU_PIPE_S);
}

static void check_register(const struct call *call, enum npu_dtype dtype,
                           enum npu_reduce_register wanted)
{
    const struct reduction_use *last = &call->core->usage.reduction;
    bool has_reduced = last->operation >= NPU_OP_ReduceRepeat;
    REQUIRE(call, REGISTER_TYPE, !has_reduced || last->dtype == dtype, 0);
    if (wanted == NPU_REGISTER_SUM) {
        REQUIRE(call, SUM_REGISTER, last->operation == NPU_OP_ReduceSum && last->is_by_count, 0);
        return;
    }
    bool is_kept = last->operation == NPU_OP_ReduceRepeat ||
                   (wanted == NPU_REGISTER_EXTREME && last->operation >= NPU_OP_ReduceMax);
    REQUIRE(call, EXTREME_REGISTER,
            is_kept && last->kind != NPU_REDUCE_SUM && last->is_adjacent &&
                !last->is_in_counter_mode,
            0);
}

void npu_reduce_result(struct npu_site site, enum npu_dtype dtype, enum npu_reduce_register wanted,
                       uint64_t *value, uint64_t *index)
{
    struct call call = call_begin(site, wanted == NPU_REGISTER_SUM ? "GetReduceRepeatSumSpr"
                                                                   : "GetReduceRepeatMaxMinSpr");
    if (call.core->is_vector)
        check_register(&call, dtype, wanted);
    sync_imply_flag(call.core, site, NPU_PIPE_V, NPU_PIPE_S);
    backlog_settle();
    *value = call.core->reduced.value;
    *index = call.core->reduced.index;
}
