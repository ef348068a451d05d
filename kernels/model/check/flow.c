/* Where it is unclear whether a doubt carries over, as in half an element, it does not. */
#include "kernels/model/check/flow.h"

#include "kernels/model/check/bounds.h"
#include "kernels/model/check/doubts.h"
#include "kernels/model/check/moves.h"
#include "kernels/model/check/place.h"
#include "kernels/model/check/scalars.h"
#include "kernels/model/check/truncation.h"
#include "kernels/model/threads/backlog.h"

/* Of `struct piece`: those of one source's span, and those of the whole destination. */
static GArray *doubts, *results;

struct lanes {
    uint64_t first, end; /* Within a span. */
};

static struct range span_range(const struct footprint *footprint, const struct span *span)
{
    return span->length == footprint->operand->elements ? footprint->extent
                                                        : operand_range(footprint->operand, span);
}

static void find_doubts(const struct step *step, size_t source, const struct span *span)
{
    const struct footprint *footprint = &step->footprints[source];
    if (doubts->len > 0)
        g_array_set_size(doubts, 0);
    doubts_find(doubts, step, footprint, span_range(footprint, span));
}

static struct lanes lanes_within(const struct operand *operand, const struct span *span,
                                 struct range range)
{
    const uint8_t *start = operand_address(operand, span->row, span->lane);
    int64_t bits = operand->tensor.element_bits, skipped = (int64_t)span->lane * bits % 8;
    int64_t first_bit = MAX((range.start - start) * 8 - skipped, 0);
    int64_t end_bit = (range.end - start) * 8 - skipped;
    return (struct lanes){(first_bit + bits - 1) / bits,
                          MIN(end_bit / bits, (int64_t)span->length)};
}

static void doubt_lanes(const struct operand *destination, const struct span *span,
                        struct lanes lanes, uint64_t content)
{
    uint8_t *start = operand_address(destination, span->row, span->lane);
    uint64_t bits = destination->tensor.element_bits, skipped = span->lane * bits % 8;
    struct piece result = {
        {start + (skipped + lanes.first * bits + 7) / 8, start + (skipped + lanes.end * bits) / 8},
        content};
    if (range_bytes(result.range) > 0)
        g_array_append_val(results, result);
}

static void doubt_all(const struct operand *destination, uint64_t content)
{
    for (struct span span = {0}; span_next(&span, destination, 1);)
        doubt_lanes(destination, &span, (struct lanes){0, span.length}, content);
}

/* Kernels clear garbage by multiplying, masking or clamping it with 0, or taking it from itself. */
static bool cancels_everything(const struct instruction *instruction)
{
    enum npu_operation operation = instruction->operation;
    if (operation == NPU_OP_Sub)
        return instruction->operands[1].tensor.address == instruction->operands[2].tensor.address;
    return (operation == NPU_OP_Muls || operation == NPU_OP_Ands || operation == NPU_OP_Mins) &&
           instruction->scalar == 0;
}

/* The operand whose zeros, or for the second source of a Select whose ones, put lanes aside. */
struct filter {
    const struct operand *operand;
    bool keeps_zeros;
};

static struct filter filter_of(const struct instruction *instruction, size_t source)
{
    const struct operand *operands = instruction->operands;
    size_t last = instruction->operand_count - 1;
    if (instruction->operation == NPU_OP_Select && source < last)
        return (struct filter){&operands[last], source == 2};
    bool is_product = instruction->operation == NPU_OP_Mul || instruction->operation == NPU_OP_And;
    bool has_mask = is_product && operands[1].tensor.address != operands[2].tensor.address;
    return (struct filter){has_mask ? &operands[source == 1 ? 2 : 1] : NULL, false};
}

static bool is_zero(const struct operand *operand, const struct span *span, uint64_t lane)
{
    backlog_settle();
    const uint8_t *element = operand_address(operand, span->row, span->lane + lane);
    uint8_t bits = operand->tensor.element_bits == 1 ? *element >> (span->lane + lane) % 8 & 1 : 0;
    for (size_t i = 0; i < tensor_element_bytes(&operand->tensor); i++)
        bits |= element[i];
    return bits == 0;
}

static void doubt_kept_lanes(const struct operand *destination, struct filter filter,
                             const struct span *span, struct lanes lanes, uint64_t content)
{
    for (uint64_t first = lanes.first; first < lanes.end;) {
        uint64_t end = filter.operand ? first : lanes.end;
        while (end < lanes.end && is_zero(filter.operand, span, end) == filter.keeps_zeros)
            end++;
        doubt_lanes(destination, span, (struct lanes){first, end}, content);
        first = end + 1;
    }
}

static void read_lanes(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    const struct operand *operands = instruction->operands;
    /* A padded load lists its whole rows last. */
    size_t count = step->count;
    while (count > 1 && !(operands[count - 1].access & ACCESS_READ))
        count--;
    for (struct span span = {0}; span_next(&span, operands, count);) {
        for (size_t source = 0; source < count; source++) {
            if (!(operands[source].access & ACCESS_READ))
                continue;
            find_doubts(step, source, &span);
            for (guint i = 0; i < doubts->len; i++) {
                struct piece doubt = g_array_index(doubts, struct piece, i);
                struct lanes lanes = lanes_within(&operands[source], &span, doubt.range);
                if (instruction->operation != NPU_OP_Select && doubts_may_be_nan(step, doubt.value))
                    doubt_lanes(operands, &span, lanes, doubt.value);
                else if (!cancels_everything(instruction))
                    doubt_kept_lanes(operands, filter_of(instruction, source), &span, lanes,
                                     doubt.value);
            }
        }
    }
}

/* `first` and `end` count the source's elements across its rows. */
static void doubt_groups(const struct instruction *instruction, uint64_t first, uint64_t end,
                         uint64_t content)
{
    const struct operand *destination = &instruction->operands[0];
    uint64_t row_length = instruction->operands[1].row_length, group = instruction->group_lanes;
    for (uint64_t row = first / row_length; row * row_length < end; row++) {
        uint64_t row_start = row * row_length;
        uint64_t first_group = (MAX(first, row_start) - row_start) / group;
        uint64_t end_group = (MIN(end - row_start, row_length) - 1) / group + 1;
        if (group >= row_length)
            end_group = destination->row_length;
        for (uint64_t lane = first_group; lane < MIN(end_group, destination->row_length) &&
                                          row * destination->row_length < destination->elements;
             lane++)
            doubt_lanes(destination, &(struct span){row, lane, 1}, (struct lanes){0, 1}, content);
    }
}

static void read_reduction(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    const struct operand *source = &instruction->operands[1];
    for (struct span span = {0}; span_next(&span, source, 1);) {
        find_doubts(step, 1, &span);
        uint64_t before = span.row * source->row_length + span.lane;
        for (guint i = 0; i < doubts->len; i++) {
            struct piece doubt = g_array_index(doubts, struct piece, i);
            struct lanes lanes = lanes_within(source, &span, doubt.range);
            if (lanes.first >= lanes.end)
                continue;
            if (instruction->group_lanes == 0) {
                doubt_all(&instruction->operands[0], doubt.value);
                return;
            }
            doubt_groups(instruction, before + lanes.first, before + lanes.end, doubt.value);
        }
    }
}

static bool may_read_doubts(const struct step *step)
{
    for (size_t i = 0; i < step->count; i++)
        if (step->footprints[i].operand->access & ACCESS_READ &&
            !doubts_surely_none(step, &step->footprints[i]))
            return true;
    return false;
}

G_GNUC_NO_INLINE static void read_sources(const struct step *step)
{
    enum flow flow = OPERATIONS[step->instruction->operation].flow;
    if (flow == FLOW_LANES)
        read_lanes(step);
    else if (flow == FLOW_REDUCES && step->count > 1)
        read_reduction(step);
    else if (flow == FLOW_REARRANGES && step->count > 1)
        moves_follow(results, step);
}

void flow_read(const struct step *step)
{
    if (!doubts) {
        doubts = g_array_new(false, false, sizeof(struct piece));
        results = g_array_new(false, false, sizeof(struct piece));
    }
    if (results->len > 0)
        g_array_set_size(results, 0);
    if (step->instruction->operation == NPU_OP_GetValue ||
        (step_is_subscript(step) && core_is_confined(step->core)))
        scalars_follow_read(step);
    else if (step->instruction->operation == NPU_OP_SetValue)
        scalars_follow_store(step);
    else if (may_read_doubts(step))
        read_sources(step);
    if (!step->instruction->has_scalar || step->instruction->pipe != NPU_PIPE_V)
        return;
    uint64_t content = scalars_content_of_operand(step);
    if (content != CONTENT_SOUND)
        doubt_all(&step->instruction->operands[0], content);
}

static void set_operand(const struct step *step, const struct footprint *footprint,
                        uint64_t content)
{
    struct range_map *contents = doubts_contents(step, footprint);
    if (!contents || range_map_surely_holds(contents, footprint->extent, content))
        return;
    for (struct span span = {0}; span_next(&span, footprint->operand, 1);)
        range_map_set(contents, span_range(footprint, &span), content);
}

/* What a write leaves in another buffer is doubtful, whichever buffer it is then read through. */
static void mark_overflow(const struct step *step, const struct footprint *footprint,
                          struct range_map *contents)
{
    if (!footprint->buffer || range_holds(footprint->bounds, footprint->extent) ||
        !step_surely_writes(step, footprint))
        return;
    for (struct span span = {0}; span_next(&span, footprint->operand, 1);) {
        for (int side = 0; side < 2; side++) {
            struct piece excess =
                bounds_excess(step, footprint, operand_range(footprint->operand, &span), side);
            range_map_set(contents, excess.range, excess.value);
        }
    }
}

static void mark_work_space(const struct step *step, struct range_map *contents)
{
    const struct footprint *space = &step->footprints[0];
    struct message *message;
    range_map_set(
        contents, space->extent,
        origins_count(step, space, space->extent, FINDING_MISUSE, SEVERITY_ERROR, &message));
    MESSAGE_AT(message, place_of(step, space, space->extent),
               "%2$s overwrites %1$s as its work space. Keep nothing there that is needed "
               "afterwards.",
               "%2$s 把%1$s用作临时空间并改写了它们。请不要在其中保存之后还要用的数据。",
               step_name(step));
}

bool flow_write(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    bool pads_with_garbage = instruction->operation == NPU_OP_DataCopyPad &&
                             instruction->padding.filler == PAD_WITH_GARBAGE;
    for (size_t i = step->count; i-- > 0;)
        if (instruction->operands[i].access & ACCESS_WRITE)
            set_operand(step, &step->footprints[i],
                        i > 0 && pads_with_garbage ? CONTENT_BLANK : CONTENT_SOUND);

    const struct footprint *destination = &step->footprints[0];
    struct range_map *contents = doubts_contents(step, destination);
    if (!contents || !(destination->operand->access & ACCESS_WRITE))
        return true;
    for (guint i = 0; i < results->len; i++) {
        struct piece result = g_array_index(results, struct piece, i);
        range_map_set(contents, result.range, result.value);
    }
    if (instruction->operation == NPU_OP_Overwrite)
        mark_work_space(step, contents);
    mark_overflow(step, destination, contents);
    truncation_check(step, contents);
    return results->len == 0;
}
