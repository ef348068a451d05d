#include "kernels/model/time/banks.h"

enum {
    GROUP_COUNT = 16,
    BANK_SHIFT = 16,
};

/* The blocks that one operand touches, repeat after repeat. */
struct sweep {
    uintptr_t address;
    uint16_t groups; /* One bit for each group that the first repeat touches. */
    uint8_t depth;   /* The most blocks that a repeat has in one group. */
    uint8_t step;    /* By how many groups each repeat moves on. */
    uint8_t bank;    /* Of the middle repeat, which stands for all. */
};

bool banks_apply(const struct core *core, const struct instruction *instruction)
{
    return instruction->pipe == NPU_PIPE_V && core->soc->family->core == SOC_CORE_A2 &&
           OPERATIONS[instruction->operation].flow == FLOW_LANES &&
           operand_row_bytes(&instruction->operands[0]) <= REPEAT_BYTES;
}

static uint16_t rotate(uint16_t groups, unsigned count)
{
    count %= GROUP_COUNT;
    return (uint16_t)(groups << count | groups >> (GROUP_COUNT - count));
}

static inline struct sweep sweep_of(const struct operand *operand, uint64_t repeats)
{
    uintptr_t address = (uintptr_t)operand->tensor.address;
    /* A stride of 0 reads one block, however many lanes get it. */
    unsigned blocks =
        operand->block_stride ? divide_up(operand_row_bytes(operand), BLOCK_BYTES) : 1;
    blocks = CLAMP(blocks, 1, REPEAT_BYTES / BLOCK_BYTES);
    struct sweep sweep = {
        .address = address,
        .groups = (1U << blocks) - 1,
        .depth = 1,
        .step = (uint64_t)operand->row_stride / BLOCK_BYTES % GROUP_COUNT,
        .bank = (address + repeats / 2 * operand->row_stride) % MEMORY_SPACING >> BANK_SHIFT,
    };
    if (operand->block_stride != BLOCK_BYTES) {
        sweep.groups = 0;
        for (unsigned block = 0; block < blocks; block++)
            sweep.groups |= rotate(1, block * (operand->block_stride / BLOCK_BYTES));
        sweep.depth = divide_up(blocks, __builtin_popcount(sweep.groups));
    }
    sweep.groups = rotate(sweep.groups, address / BLOCK_BYTES % GROUP_COUNT);
    return sweep;
}

/* The hardware writes a repeat's result while it reads the next repeat's sources. */
static unsigned repeat_cycles(const struct sweep *written, const struct sweep *reads,
                              size_t read_count, unsigned repeat)
{
    uint16_t written_groups = rotate(written->groups, repeat * written->step);
    uint16_t read_groups = 0;
    unsigned read_cycles = 0;
    bool meets_write = false;
    for (const struct sweep *read = reads; read < reads + read_count; read++) {
        uint16_t groups = rotate(read->groups, (repeat + 1) * read->step);
        read_cycles =
            groups & read_groups ? read_cycles + read->depth : MAX(read_cycles, read->depth);
        read_groups |= groups;
        meets_write |= read->bank == written->bank && (groups & written_groups);
    }
    return MAX(MAX(read_cycles, written->depth), 1U + meets_write);
}

uint64_t banks_access_cycles(const struct instruction *instruction)
{
    uint64_t repeats = operand_rows(&instruction->operands[0]);
    struct sweep written = sweep_of(&instruction->operands[0], repeats);
    struct sweep reads[OPERAND_LIMIT];
    size_t read_count = 0;
    unsigned steps = written.step | GROUP_COUNT;
    for (size_t i = 1; i < instruction->operand_count; i++) {
        const struct operand *operand = &instruction->operands[i];
        /* Selection bits are too few to matter, and a source that is given twice is read once. */
        if (operand->tensor.element_bits == 1 ||
            (read_count && reads[read_count - 1].address == (uintptr_t)operand->tensor.address))
            continue;
        reads[read_count] = sweep_of(operand, repeats);
        steps |= reads[read_count++].step;
    }

    /* The pattern comes round again once every operand is back in its first groups. */
    unsigned period = GROUP_COUNT >> __builtin_ctz(steps);
    uint64_t cycles = 0;
    for (unsigned repeat = 0; repeat < MIN(period, repeats); repeat++)
        cycles += repeat_cycles(&written, reads, read_count, repeat) *
                  ((repeats - repeat + period - 1) >> __builtin_ctz(period));
    return cycles;
}
