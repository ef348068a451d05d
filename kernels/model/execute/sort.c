/* Sorts and merges records from the highest score down. Equal scores keep their order. */
#include <math.h>
#include <string.h>

#include "common/dtype.h"
#include "kernels/model/execute/execute.h"
#include "kernels/model/machine/core.h"

enum {
    PROPOSAL_SCORE_FIELD = 4,
    INDEX_OFFSET_BYTES = 4,
    SORTED_BYTES_LIMIT = 512,
};

static double score_of(const uint8_t *record, const struct instruction *instruction)
{
    const struct dtype_traits *type = dtype_traits(instruction->operands[0].tensor.dtype);
    bool is_proposal =
        instruction->operation == NPU_OP_RpSort16 || instruction->operation == NPU_OP_MrgSort4;
    double score =
        dtype_load(type->dtype, record + (is_proposal ? PROPOSAL_SCORE_FIELD * type->size : 0));
    return isnan(score) ? DBL_MAX : score == INFINITY ? DBL_MAX / 2 : score;
}

static int compare_records(const void *left, const void *right, void *instruction)
{
    double a = score_of(left, instruction), b = score_of(right, instruction);
    return (a < b) - (a > b);
}

static void pair_scores_with_indices(uint8_t *records, const struct instruction *instruction,
                                     uint64_t row)
{
    const struct operand *operands = instruction->operands;
    size_t length = operands[0].row_length, record_size = tensor_element_bytes(&operands[0].tensor);
    for (size_t i = 0; i < length; i++, records += record_size) {
        memcpy(records, operand_address(&operands[1], 0, row * length + i),
               tensor_element_bytes(&operands[1].tensor));
        memcpy(records + INDEX_OFFSET_BYTES, operand_address(&operands[2], 0, row * length + i),
               sizeof(uint32_t));
    }
}

void execute_sort(struct core *core, const struct instruction *instruction)
{
    (void)core;
    const struct operand *destination = &instruction->operands[0];
    size_t record_size = tensor_element_bytes(&destination->tensor);
    size_t row_bytes = destination->row_length * record_size;
    for (uint64_t row = 0; row < operand_rows(destination); row++) {
        uint8_t records[SORTED_BYTES_LIMIT] = {0};
        if (instruction->operation == NPU_OP_Sort32)
            pair_scores_with_indices(records, instruction, row);
        else
            memcpy(records, operand_address(&instruction->operands[1], row, 0), row_bytes);
        g_qsort_with_data(records, (int)destination->row_length, record_size, compare_records,
                          (void *)instruction);
        memcpy(operand_address(destination, row, 0), records, row_bytes);
    }
}

/* Returns the list whose next record comes first, or -1 when the merge is over. */
static int choose_list(const struct instruction *instruction, uint64_t row, const uint16_t *taken)
{
    const struct operand *lists = &instruction->operands[1];
    int best = -1;
    double best_score = 0;
    for (int i = 0; i < (int)instruction->operand_count - 1; i++) {
        if (taken[i] == lists[i].row_length) {
            if (instruction->mode && taken[i] > 0)
                return -1;
            continue;
        }
        double score = score_of(operand_address(&lists[i], row, taken[i]), instruction);
        if (best < 0 || score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

/* The mode asks to stop when the first list runs out. */
void execute_merge(struct core *core, const struct instruction *instruction)
{
    const struct operand *destination = &instruction->operands[0];
    size_t size = tensor_element_bytes(&destination->tensor);
    uint16_t *taken = core->registers.merged_counts;
    for (uint64_t row = 0; row < operand_rows(destination); row++) {
        memset(taken, 0, sizeof core->registers.merged_counts);
        uint8_t *next = operand_address(destination, row, 0);
        for (int list = choose_list(instruction, row, taken); list >= 0;
             list = choose_list(instruction, row, taken), next += size)
            memmove(next, operand_address(&instruction->operands[1 + list], row, taken[list]++),
                    size);
    }
}
