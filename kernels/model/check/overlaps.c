#include "kernels/model/check/overlaps.h"

#include "kernels/model/constraints/constraint.h"

/* The first place where a source's repeats meet the destination's. */
struct meeting {
    bool within_repeat, across_repeats;
    uint64_t reader, writer;
};

/* The blocks of `shared` that a span touches, counted from its start. */
struct blocks {
    size_t first, end;
};

static struct blocks blocks_of(struct range range, struct range shared)
{
    range = range_overlap(range, shared);
    if (range_bytes(range) == 0)
        return (struct blocks){0};
    uintptr_t base = (uintptr_t)shared.start / BLOCK_BYTES;
    return (struct blocks){(uintptr_t)range.start / BLOCK_BYTES - base,
                           divide_up((uintptr_t)range.end, BLOCK_BYTES) - base};
}

/* A block's writer is the first repeat to write it, counted from 1. */
static void note_writes(uint64_t *writers, struct operand row, uint64_t number, struct range shared)
{
    for (struct span span = {0}; span_next(&span, &row, 1);)
        for (struct blocks at = blocks_of(operand_range(&row, &span), shared); at.first < at.end;
             at.first++)
            if (!writers[at.first])
                writers[at.first] = number;
}

static void note_reads(struct meeting *meeting, const uint64_t *writers, struct operand row,
                       uint64_t number, struct range shared)
{
    for (struct span span = {0}; span_next(&span, &row, 1);) {
        for (struct blocks at = blocks_of(operand_range(&row, &span), shared); at.first < at.end;
             at.first++) {
            uint64_t writer = writers[at.first];
            if (writer && writer < number)
                *meeting = (struct meeting){false, true, number - 1, writer - 1};
            meeting->within_repeat |= writer == number;
        }
    }
}

static struct meeting find_meeting(const struct operand *result, const struct operand *source,
                                   struct range shared)
{
    g_autofree uint64_t *writers = g_new0(uint64_t, blocks_of(shared, shared).end);
    struct meeting meeting = {0};
    uint64_t rows = MIN(operand_rows(result), operand_rows(source));
    for (uint64_t row = 0; row < rows && !meeting.across_repeats; row++) {
        note_writes(writers, operand_row(result, row), row + 1, shared);
        note_reads(&meeting, writers, operand_row(source, row), row + 1, shared);
    }
    return meeting;
}

/* Work in place, with results no wider than the source. Nearly every overlap is of this kind. */
static bool keeps_behind(const struct footprint *result, const struct footprint *source)
{
    const struct operand *to = result->operand, *from = source->operand;
    return to->tensor.address == from->tensor.address && result->is_dense && source->is_dense &&
           to->tensor.element_bits <= from->tensor.element_bits;
}

static bool may_accumulate(const struct instruction *instruction, size_t source)
{
    enum npu_dtype dtype = instruction->operands[source].tensor.dtype;
    switch (instruction->operation) {
    case NPU_OP_Add:
    case NPU_OP_Sub:
    case NPU_OP_Mul:
    case NPU_OP_Max:
    case NPU_OP_Min:
    case NPU_OP_AddRelu:
    case NPU_OP_SubRelu:
        return source == 2 && (dtype == NPU_FLOAT16 || dtype == NPU_FLOAT32 || dtype == NPU_INT32);
    default:
        return false;
    }
}

static void check_repeats(const struct call *call, const struct step *step, size_t source,
                          struct range shared)
{
    const struct instruction *instruction = step->instruction;
    const struct operand *to = &instruction->operands[0], *from = &instruction->operands[source];
    bool widens = to->tensor.element_bits > from->tensor.element_bits;
    struct meeting meeting = find_meeting(to, from, shared);
    if (instruction->operation == NPU_OP_Axpy || instruction->operation == NPU_OP_MulAddDst)
        REQUIRE(call, WIDENING_OVERLAP,
                !widens || !(meeting.within_repeat || meeting.across_repeats), 0);
    if (meeting.across_repeats) {
        if (may_accumulate(instruction, source) && (to->row_stride == 0 || from->row_stride == 0))
            return;
        REQUIRE(call, OVERLAP_ACROSS_REPEATS, to->row_stride == 0, (int64_t)meeting.reader,
                (int64_t)meeting.writer);
        REQUIRE(call, ACCUMULATION, instruction->operation >= NPU_OP_ReduceRepeat, 0);
    } else if (meeting.within_repeat && OPERATIONS[instruction->operation].flow == FLOW_LANES) {
        REQUIRE(call, PARTIAL_OVERLAP,
                to->tensor.address == from->tensor.address && !widens &&
                    (to->block_stride == from->block_stride || to->tensor.element_bits == 1),
                0);
    }
}

G_GNUC_NO_INLINE static void judge(const struct step *step, size_t source)
{
    const struct instruction *instruction = step->instruction;
    struct call call = {step->core, instruction->site, instruction_name(instruction)};
    struct range shared =
        range_overlap(step->footprints[0].extent, step->footprints[source].extent);
    switch (instruction->operation) {
    case NPU_OP_Brcb:
    case NPU_OP_Gather:
    case NPU_OP_Gatherb:
    case NPU_OP_Scatter:
    case NPU_OP_Sort32:
        /* A gather may put each element where its offset was. */
        REQUIRE(&call, IN_PLACE, source == 2 && instruction->operation != NPU_OP_Sort32, 0);
        break;
    case NPU_OP_Transpose:
    case NPU_OP_MrgSort:
    case NPU_OP_MrgSort4:
        REQUIRE(&call, NEVER_IN_PLACE,
                instruction->operation == NPU_OP_Transpose && !instruction->mode,
                (int64_t)range_bytes(shared));
        break;
    case NPU_OP_ReduceSum:
    case NPU_OP_ReduceMax:
    case NPU_OP_ReduceMin:
    case NPU_OP_GatherMask:
    case NPU_OP_ProposalConcat:
    case NPU_OP_ProposalExtract:
        break;
    default:
        if (!keeps_behind(&step->footprints[0], &step->footprints[source]))
            check_repeats(&call, step, source, shared);
    }
}

void overlaps_check(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    if (instruction->pipe != NPU_PIPE_V || instruction->routine ||
        instruction->operands[0].tensor.memory != NPU_UB)
        return;
    for (size_t i = 1; i < step->count; i++)
        if (range_bytes(range_overlap(step->footprints[0].extent, step->footprints[i].extent)) > 0)
            judge(step, i);
}
