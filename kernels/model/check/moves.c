#include "kernels/model/check/moves.h"

#include <string.h>

#include "kernels/model/check/doubts.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/pattern.h"
#include "kernels/model/threads/backlog.h"

enum {
    PROPOSAL_SCORE_FIELD = 4,
    PROPOSAL_FIELDS = 8,
};

/* Of `struct piece`, for the source in hand. */
static GArray *doubts;

static bool find_doubts(const struct step *step, size_t source)
{
    const struct footprint *footprint = &step->footprints[source];
    g_array_set_size(doubts, 0);
    if (doubts_surely_none(step, footprint))
        return false;
    for (struct span span = {0}; span_next(&span, footprint->operand, 1);)
        doubts_find(doubts, step, footprint, operand_range(footprint->operand, &span));
    return doubts->len > 0;
}

/* The first doubtful part of these bytes. Doubts within bounds come in the order of addresses. */
static struct piece first_doubt(struct range range)
{
    const struct piece *all = (const struct piece *)doubts->data;
    guint low = 0;
    for (guint high = doubts->len; low < high;) {
        guint middle = (low + high) / 2;
        if (all[middle].range.end <= range.start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < doubts->len && range_meets(all[low].range, range)
               ? (struct piece){range_overlap(all[low].range, range), all[low].value}
               : (struct piece){.value = CONTENT_SOUND};
}

static uint64_t doubt_at(uint8_t *address)
{
    return first_doubt((struct range){address, address + 1}).value;
}

static void put(GArray *results, uint8_t *start, size_t bytes, uint64_t content)
{
    struct piece *last = results->len ? (struct piece *)results->data + results->len - 1 : NULL;
    if (last && last->range.end == start && last->value == content)
        last->range.end += bytes;
    else
        g_array_append_val(results, ((struct piece){{start, start + bytes}, content}));
}

static void put_doubt(GArray *results, uint8_t *start, size_t bytes, uint64_t content)
{
    if (content != CONTENT_SOUND)
        put(results, start, bytes, content);
}

static uint8_t *place_in_square(const struct operand *operands, size_t source, uint64_t square,
                                uint64_t lane)
{
    /* A square's second fractal is below the first for one-byte types, and beside it for four. */
    uint64_t width = fractal_width(&operands->tensor), is_second = source / 2;
    uint64_t column = lane / width + (width > FRACTAL_ROWS) * is_second * FRACTAL_ROWS;
    uint64_t row = lane % width + (width < FRACTAL_ROWS) * is_second * width;
    return operand_address(&operands[2 * (row / FRACTAL_ROWS + column / width)], square,
                           row % FRACTAL_ROWS * width + column % width);
}

/* Where an element of a source goes. NULL if nowhere. */
static uint8_t *place_of_element(const struct instruction *instruction, size_t source, uint64_t row,
                                 uint64_t lane)
{
    const struct operand *to = instruction->operands;
    uint64_t width = fractal_width(&to->tensor);
    switch (instruction->operation) {
    case NPU_OP_Brcb:
        return operand_address(to, lane / 8, lane % 8 * width);
    case NPU_OP_Nd2Nz:
        return operand_address(to, lane / width, row * width + lane % width);
    case NPU_OP_LoadDataWithTranspose:
        return place_in_square(to, source, row, lane);
    case NPU_OP_Fixpipe: {
        uint64_t column = row * FRACTAL_ROWS + lane % FRACTAL_ROWS;
        return column < instruction->drain.columns
                   ? fractal_drained_address(&instruction->drain, to, lane / FRACTAL_ROWS, column)
                   : NULL;
    }
    default: {
        struct npu_matrices shape = instruction->matrices;
        uint64_t at = lane % ((uint64_t)shape.rows * shape.columns);
        return operand_address(to, 0,
                               lane - at + at % shape.columns * shape.rows + at / shape.columns);
    }
    }
}

static void follow_places(GArray *results, const struct step *step, size_t source)
{
    const struct instruction *instruction = step->instruction;
    const struct operand *from = &instruction->operands[source];
    size_t size = tensor_element_bytes(&from->tensor);
    size_t bytes = instruction->operation == NPU_OP_Brcb
                       ? BLOCK_BYTES
                       : tensor_element_bytes(&instruction->operands[0].tensor);
    for (struct span span = {0}; span_next(&span, from, 1);) {
        struct range range = operand_range(from, &span);
        g_array_set_size(doubts, 0);
        doubts_find(doubts, step, &step->footprints[source], range);
        for (guint i = 0; i < doubts->len; i++) {
            struct piece doubt = g_array_index(doubts, struct piece, i);
            uint64_t end = span.lane + (doubt.range.end - range.start) / size;
            for (uint64_t at = span.lane + divide_up(doubt.range.start - range.start, size);
                 at < end; at++) {
                uint8_t *place = place_of_element(
                    instruction, source, span.row + at / from->row_length, at % from->row_length);
                if (place)
                    put(results, place, bytes, doubt.value);
            }
        }
    }
}

/* A scatter's operand spans all its offsets, and what lies between them stays as it was. */
static void follow_offsets(GArray *results, const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    bool scatters = instruction->operation == NPU_OP_Scatter;
    const struct range_map *contents = doubts_contents(step, &step->footprints[0]);
    for (struct piece piece = {0};
         scatters && contents && range_map_next(contents, step->footprints[0].extent, &piece);)
        put_doubt(results, piece.range.start, range_bytes(piece.range), piece.value);
    if (!find_doubts(step, 1) && results->len == 0)
        return;
    const struct operand lanes[] = {instruction->operands[scatters], instruction->operands[2]};
    size_t size = tensor_element_bytes(&lanes[0].tensor);
    for (struct span span = {0}; span_next(&span, lanes, 2);) {
        uint8_t *ordered = operand_address(&lanes[0], span.row, span.lane);
        const uint32_t *offsets = (const uint32_t *)operand_address(&lanes[1], span.row, span.lane);
        for (uint64_t i = 0; i < span.length; i++, ordered += size) {
            uint8_t *indexed = instruction->offset_origin + offsets[i];
            if (scatters)
                put(results, indexed, size, doubt_at(ordered));
            else
                put_doubt(results, ordered, size, doubt_at(indexed));
        }
    }
}

static void follow_pattern(GArray *results, const struct step *step)
{
    const struct operand *from = &step->instruction->operands[1];
    size_t size = tensor_element_bytes(&from->tensor);
    struct range rest = step->footprints[0].extent;
    if (!find_doubts(step, 1))
        return;
    for (uint64_t i = 0; i < from->elements && rest.start < rest.end; i++) {
        uint64_t row = i / from->row_length, lane = i % from->row_length;
        if (!pattern_keeps(step->instruction, row, lane))
            continue;
        put_doubt(results, rest.start, size, doubt_at(operand_address(from, row, lane)));
        rest.start += size;
    }
}

/* One doubtful score could come anywhere, and so move every other record of its sort. */
static void follow_scores(GArray *results, const struct step *step, size_t source)
{
    const struct instruction *instruction = step->instruction;
    const struct operand *to = instruction->operands, *from = &instruction->operands[source];
    enum npu_operation operation = instruction->operation;
    size_t size = tensor_element_bytes(&to->tensor);
    size_t field = operation == NPU_OP_RpSort16 || operation == NPU_OP_MrgSort4
                       ? size / PROPOSAL_FIELDS * PROPOSAL_SCORE_FIELD
                       : 0;
    uint64_t length = operation == NPU_OP_Sort32 ? to->row_length : from->row_length;
    /* A merge that stops at the first list's end may never reach the others'. */
    uint64_t count = instruction->mode ? MIN(from->elements, 1) : from->elements;
    if (!find_doubts(step, source))
        return;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t content =
            doubt_at(operand_address(from, i / from->row_length, i % from->row_length) + field);
        if (content == CONTENT_SOUND)
            continue;
        put(results, operand_address(to, i / length, 0), to->row_length * size, content);
        i += length - 1 - i % length;
    }
}

/* A row of a product's left matrix, or a column of its right one. */
struct factor {
    uint64_t content;
    uint64_t k;    /* Of a doubtful element. */
    bool is_whole; /* Both its ends are doubtful. */
};

static uint8_t *element_of(const struct operand *matrix, const struct fractal_layout *layout,
                           uint64_t row, uint64_t column)
{
    return tensor_advanced(&matrix->tensor, fractal_index(layout, row, column)).address;
}

static struct factor find_factor(const struct operand *matrix, const struct fractal_layout *layout,
                                 uint64_t row, uint64_t depth)
{
    uint64_t bits = matrix->tensor.element_bits;
    for (uint64_t k = 0; k < depth; k += layout->width) {
        uint8_t *block = element_of(matrix, layout, row, k);
        struct piece doubt =
            first_doubt((struct range){block, block + MIN(layout->width, depth - k) * bits / 8});
        if (doubt.value == CONTENT_SOUND)
            continue;
        k += (doubt.range.start - block) * 8 / bits;
        return (struct factor){doubt.value, k,
                               k == 0 && doubt_at(element_of(matrix, layout, row, depth - 1)) !=
                                             CONTENT_SOUND};
    }
    return (struct factor){.content = CONTENT_SOUND};
}

/* Returns NULL if the matrix is sound. */
static struct factor *find_factors(const struct step *step, size_t source,
                                   const struct fractal_layout *layout, uint64_t count)
{
    const struct instruction *instruction = step->instruction;
    if (!find_doubts(step, source))
        return NULL;
    struct factor *factors = g_new(struct factor, count);
    for (uint64_t row = 0; row < count; row++)
        factors[row] =
            find_factor(&instruction->operands[source], layout, row, instruction->product.k);
    return factors;
}

/* Kernels pad K with zeros on one side, and leave garbage on the other. */
static uint64_t doubt_in_sum(const struct step *step, const struct factor *factors, uint64_t index,
                             const struct operand *other, const struct fractal_layout *layout,
                             uint64_t other_index)
{
    if (!factors || factors[index].content == CONTENT_SOUND)
        return CONTENT_SOUND;
    if (factors[index].is_whole || doubts_may_be_nan(step, factors[index].content))
        return factors[index].content;
    backlog_settle();
    bool meets_zero = memcmp(element_of(other, layout, other_index, factors[index].k),
                             &(uint64_t){0}, divide_up(other->tensor.element_bits, 8)) == 0;
    return meets_zero ? CONTENT_SOUND : factors[index].content;
}

static void follow_product(GArray *results, const struct step *step)
{
    const struct operand *operands = step->instruction->operands;
    const struct npu_product *product = &step->instruction->product;
    struct product_layouts layouts =
        fractal_product_layouts(step->core, product, fractal_width(&operands[1].tensor));
    g_autofree struct factor *rows = find_factors(step, 1, &layouts.left, product->m);
    g_autofree struct factor *columns = find_factors(step, 2, &layouts.right, product->n);
    bool has_doubtful_bias = step->count > 3 && find_doubts(step, 3);
    if (!rows && !columns && !has_doubtful_bias)
        return;
    size_t size = tensor_element_bytes(&operands[0].tensor);
    uint64_t height = layouts.result.across_stride / FRACTAL_ROWS;
    for (uint64_t strip = 0; strip < product->n; strip += FRACTAL_ROWS) {
        for (uint64_t row = 0; row < product->m; row++) {
            uint8_t *place =
                operands[0].tensor.address + (strip * height + row * FRACTAL_ROWS) * size;
            for (uint64_t column = strip; column < MIN(strip + FRACTAL_ROWS, product->n);
                 column++, place += size) {
                uint64_t content =
                    doubt_in_sum(step, rows, row, &operands[2], &layouts.right, column);
                if (content == CONTENT_SOUND)
                    content = doubt_in_sum(step, columns, column, &operands[1], &layouts.left, row);
                if (content == CONTENT_SOUND && has_doubtful_bias)
                    content = doubt_at(operands[3].tensor.address + column * size);
                put_doubt(results, place, size, content);
            }
        }
    }
}

/* Which element goes where is not worked out, so only a source that is all doubt passes it on. */
static void follow_whole(GArray *results, const struct step *step)
{
    if (!find_doubts(step, 1))
        return;
    struct piece doubt = g_array_index(doubts, struct piece, 0);
    if (step->footprints[0].is_dense && range_holds(doubt.range, step->footprints[1].extent))
        put(results, step->footprints[0].extent.start, range_bytes(step->footprints[0].extent),
            doubt.value);
}

void moves_follow(GArray *results, const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    enum npu_operation operation = instruction->operation;
    if (!doubts)
        doubts = g_array_new(false, false, sizeof(struct piece));
    /* A sum that is added to keeps its doubts. */
    if (operation != NPU_OP_Scatter && instruction->operands[0].access & ACCESS_READ &&
        find_doubts(step, 0))
        g_array_append_vals(results, doubts->data, doubts->len);
    switch (operation) {
    case NPU_OP_Gather:
    case NPU_OP_Gatherb:
    case NPU_OP_Scatter:
        follow_offsets(results, step);
        break;
    case NPU_OP_GatherMask:
        follow_pattern(results, step);
        break;
    case NPU_OP_Sort32:
    case NPU_OP_RpSort16:
        follow_scores(results, step, 1);
        break;
    case NPU_OP_MrgSort:
    case NPU_OP_MrgSort4:
        for (size_t source = 1; source < step->count; source++)
            follow_scores(results, step, source);
        break;
    case NPU_OP_Mmad:
        follow_product(results, step);
        break;
    default:
        if (operation == NPU_OP_Load3D || instruction->operands[0].tensor.element_bits < 8)
            follow_whole(results, step);
        else
            for (size_t source = 1; source < step->count; source += 2)
                if (!doubts_surely_none(step, &step->footprints[source]))
                    follow_places(results, step, source);
    }
}
