/* Sorting and merging. A record's operand has the record as its element and the score's type. */
#include "kernels/model/api/vector.h"
#include "kernels/model/api/vector_rules.h"

enum {
    INDEXED_RECORD_BITS = 64,
    INDEXED_RECORDS_PER_REPEAT = 32,
    PROPOSAL_FIELDS = 8,
    PROPOSALS_PER_REPEAT = 16,
};

static struct operand records(struct npu_tensor tensor, unsigned access, bool are_proposals,
                              uint64_t rows, uint64_t row_length, uint64_t row_spacing)
{
    tensor.element_bits =
        are_proposals ? tensor.element_bits * PROPOSAL_FIELDS : INDEXED_RECORD_BITS;
    size_t size = tensor_element_bytes(&tensor);
    struct operand operand =
        operand_of_rows(&tensor, access, rows, row_length, (int64_t)(row_spacing * size));
    operand.alignment = access == ACCESS_WRITE && !are_proposals ? BLOCK_BYTES : size;
    return operand;
}

void npu_sort(struct npu_site site, const struct npu_tensor *destination,
              const struct npu_tensor *source, const struct npu_tensor *indices, uint32_t repeats)
{
    uint64_t length = indices ? INDEXED_RECORDS_PER_REPEAT : PROPOSALS_PER_REPEAT;
    struct instruction instruction = {indices ? NPU_OP_Sort32 : NPU_OP_RpSort16, NPU_PIPE_V, site,
                                      .operand_count = indices ? 3 : 2};
    instruction.operands[0] =
        records(*destination, ACCESS_WRITE, !indices, repeats, length, length);
    if (indices) {
        instruction.operands[1] = operand_of_elements(source, ACCESS_READ, repeats * length);
        instruction.operands[2] = operand_of_elements(indices, ACCESS_READ, repeats * length);
    } else {
        instruction.operands[1] = records(*source, ACCESS_READ, true, repeats, length, length);
    }
    vector_issue(scheduler_core(), &instruction);
}

void npu_sort_groups(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_tensor *indices,
                     uint32_t repeats)
{
    enum npu_operation operation = indices ? NPU_OP_Sort32 : NPU_OP_RpSort16;
    struct call call = call_begin(site, OPERATIONS[operation].name);
    if (!call.core->is_vector)
        return;
    vector_rules_check_pair(&call, operation, destination, source);
    if (indices) {
        vector_rules_check_operand(&call, indices);
        handles_require(&call, indices->element_bits == 32);
    }
    npu_sort(site, destination, source, indices, vector_rules_check_repeats(&call, repeats));
}

void npu_merge(struct npu_site site, const struct npu_merge_call *call)
{
    bool are_proposals = call->operation == NPU_OP_MrgSort4;
    size_t list_count = __builtin_ctz(~(call->valid_lists & 15));
    uint64_t total = 0;
    for (size_t i = 0; i < list_count; i++)
        total += call->lengths[i];
    /* Only a whole merge of four lists repeats. */
    uint32_t repeats =
        list_count == 4 && !call->stops_at_first_end ? call->repeats : MIN(call->repeats, 1);

    struct instruction instruction = {call->operation, NPU_PIPE_V, site,
                                      .operand_count = 1 + list_count,
                                      .mode = call->stops_at_first_end};
    instruction.operands[0] =
        records(*call->destination, ACCESS_WRITE, are_proposals, repeats, total, total);
    for (size_t i = 0; i < list_count; i++)
        instruction.operands[1 + i] =
            records(*call->lists[i], ACCESS_READ, are_proposals, repeats, call->lengths[i], total);
    vector_issue(scheduler_core(), &instruction);
}

static bool can_repeat(const struct npu_merge_call *request)
{
    size_t record_bytes = request->operation == NPU_OP_MrgSort4
                              ? PROPOSAL_FIELDS * tensor_element_bytes(request->destination)
                              : INDEXED_RECORD_BITS / 8;
    bool can = request->valid_lists == 15 && !request->stops_at_first_end;
    for (size_t i = 1; can && i < G_N_ELEMENTS(request->lists); i++)
        can = request->lengths[i] == request->lengths[0] &&
              request->lists[i]->address ==
                  request->lists[i - 1]->address + request->lengths[0] * record_bytes;
    return can;
}

void npu_merge_lists(struct npu_site site, const struct npu_merge_call *request)
{
    bool are_proposals = request->operation == NPU_OP_MrgSort4;
    struct call call = call_begin(site, are_proposals ? "MrgSort4" : "MrgSort");
    if (!call.core->is_vector)
        return;
    handles_require(&call, are_proposals || request->operation == NPU_OP_MrgSort);
    unsigned valid = request->valid_lists;
    REQUIRE(&call, VALID_LISTS, valid == 3 || valid == 7 || valid == 15, valid);
    vector_rules_check_pair(&call, request->operation, request->destination, request->destination);
    for (size_t i = 0; i < G_N_ELEMENTS(request->lists) && valid >> i & 1; i++) {
        vector_rules_check_pair(&call, request->operation, request->destination, request->lists[i]);
        REQUIRE_RANGE(&call, LIST_LENGTH, request->lengths[i]);
    }
    if (are_proposals)
        REQUIRE_RANGE(&call, PROPOSAL_MERGES, request->repeats);
    REQUIRE(&call, NO_ELEMENTS, request->repeats > 0, 0);
    REQUIRE(&call, MERGE_REPEATS, request->repeats < 2 || can_repeat(request), 0);
    call.core->usage.merge_stopped_early = request->stops_at_first_end;
    npu_merge(site, request);
}

uint16_t npu_merged_count(unsigned list)
{
    return scheduler_core()->registers.merged_counts[list % 4];
}

void npu_check_merge_result(struct npu_site site)
{
    struct call call = call_begin(site, "GetMrgSortResult");
    REQUIRE(&call, MERGE_RESULT, call.core->usage.merge_stopped_early || !call.core->is_vector, 0);
}

void npu_move_proposal_field(struct npu_site site, enum npu_operation operation,
                             const struct npu_tensor *proposals, const struct npu_tensor *values,
                             uint32_t repeats, int32_t field)
{
    struct call call =
        vector_rules_begin(site, operation, NPU_OP_ProposalConcat, NPU_OP_ProposalExtract);
    vector_rules_check_pair(&call, operation, proposals, values);
    REQUIRE_RANGE(&call, PROPOSAL_FIELD, field);
    repeats = vector_rules_check_repeats(&call, repeats);
    bool extracts = operation == NPU_OP_ProposalExtract;
    int64_t size = (int64_t)tensor_element_bytes(values);
    uint64_t count = (uint64_t)repeats * PROPOSALS_PER_REPEAT;
    struct operand fields = operand_of_rows(proposals, extracts ? ACCESS_READ : ACCESS_WRITE, count,
                                            1, size * PROPOSAL_FIELDS);
    fields.tensor.address += field * size;
    fields.alignment = size;

    struct instruction instruction = {operation, NPU_PIPE_V, site, .operand_count = 2};
    instruction.operands[extracts] = fields;
    instruction.operands[!extracts] =
        operand_of_rows(values, extracts ? ACCESS_WRITE : ACCESS_READ, count, 1, size);
    vector_issue(scheduler_core(), &instruction);
}
