/* Reductions over pairs, blocks, repeats and whole tensors. */
#include "kernels/model/api/sync.h"
#include "kernels/model/api/vector.h"
#include "kernels/model/scheduler.h"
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

/* A group whose lanes are all masked leaves its result as it was. */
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

void npu_reduce(struct npu_site site, const struct npu_reduce_call *call)
{
    struct core *core = scheduler_core();
    if (call->source->element_bits == 64)
        npu_report_unsupported("a reduction of 64-bit integers");
    unsigned repeat_lanes = REPEAT_BYTES / tensor_element_bytes(call->source);
    struct operand source = vector_operand(vector_choose_lanes(core, &call->lanes, repeat_lanes),
                                           call->source, ACCESS_READ, call->source_strides);
    if (source.elements == 0 || !core->is_vector)
        return;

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
        instruction.sums_in_sequence = call->operation == NPU_OP_ReduceSum &&
                                       call->lanes.choice == NPU_LANES_COUNT &&
                                       core->soc->family->core == SOC_CORE_A2;
    }
    instruction_issue(core, &instruction);
    /* These finish on the scalar unit, which orders whatever follows. */
    if (instruction.sums_in_sequence ||
        (instruction.group_lanes == 0 && instruction.order != NPU_ONLY_VALUE))
        sync_imply_flag(core, site, NPU_PIPE_V, NPU_PIPE_S);
}

void npu_reduce_result(struct npu_site site, uint64_t *value, uint64_t *index)
{
    struct core *core = scheduler_core();
    sync_imply_flag(core, site, NPU_PIPE_V, NPU_PIPE_S);
    backlog_settle();
    *value = core->reduced.value;
    *index = core->reduced.index;
}
