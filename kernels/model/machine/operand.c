#include "kernels/model/machine/operand.h"

#include <glib.h>
#include <string.h>

uint64_t operand_rows(const struct operand *operand)
{
    /* Dividing is slow, and most copies are one row. */
    if (operand->elements <= operand->row_length)
        return operand->elements > 0;
    return divide_up(operand->elements, operand->row_length);
}

struct operand operand_row(const struct operand *operand, uint64_t row)
{
    struct operand one_row = *operand;
    one_row.tensor.address += (int64_t)row * operand->row_stride;
    one_row.elements = MIN(operand->row_length, operand->elements - row * operand->row_length);
    return one_row;
}

bool operand_is_dense(const struct operand *operand)
{
    return !operand->masked && operand->block_stride == BLOCK_BYTES &&
           (operand->elements <= operand->row_length ||
            operand->row_stride * 8 ==
                (int64_t)(operand->row_length * operand->tensor.element_bits));
}

static bool all_dense(const struct operand *operands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!operand_is_dense(&operands[i]))
            return false;
    return true;
}

static bool takes_part(const struct operand *operand, uint64_t lane)
{
    return !operand->masked || (operand->mask[lane / 64 % 2] >> lane % 64 & 1);
}

/* The first lane after this one at which some operand jumps to another address. */
static uint64_t next_jump(const struct operand *operands, size_t count, uint64_t lane)
{
    uint64_t jump = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        if (operands[i].block_stride == BLOCK_BYTES)
            continue;
        uint64_t block_lanes = BLOCK_BYTES * 8 / operands[i].tensor.element_bits;
        jump = MIN(jump, (lane / block_lanes + 1) * block_lanes);
    }
    return jump;
}

bool span_next(struct span *span, const struct operand *operands, size_t count)
{
    const struct operand *first = &operands[0];
    if (span->length == first->elements)
        return false;
    if (span->length == 0 && all_dense(operands, count)) {
        span->length = first->elements;
        return true;
    }
    uint64_t lane = span->lane + span->length;
    for (uint64_t row = span->row; row * first->row_length < first->elements; row++, lane = 0) {
        uint64_t row_end = MIN(first->row_length, first->elements - row * first->row_length);
        while (lane < row_end && !takes_part(first, lane))
            lane++;
        if (lane == row_end)
            continue;
        uint64_t limit = MIN(row_end, next_jump(operands, count, lane));
        uint64_t end = first->masked ? lane : limit;
        while (end < limit && takes_part(first, end))
            end++;
        *span = (struct span){row, lane, end - lane};
        return true;
    }
    return false;
}

struct range operand_range(const struct operand *operand, const struct span *span)
{
    uint8_t *start = operand_address(operand, span->row, span->lane);
    uint64_t bits = operand->tensor.element_bits;
    return (struct range){start, start + (span->lane * bits % 8 + span->length * bits + 7) / 8};
}

static void extend_by_row(struct range *extent, const struct operand *operand, uint64_t row)
{
    struct operand one_row = operand_row(operand, row);
    for (struct span span = {0}; span_next(&span, &one_row, 1);) {
        struct range range = operand_range(&one_row, &span);
        bool is_first = extent->start == extent->end;
        extent->start = is_first ? range.start : MIN(extent->start, range.start);
        extent->end = is_first ? range.end : MAX(extent->end, range.end);
    }
}

G_GNUC_NO_INLINE static struct range sparse_extent(const struct operand *operand)
{
    struct range extent = {operand->tensor.address, operand->tensor.address};
    uint64_t rows = operand_rows(operand);
    if (rows > 0)
        extend_by_row(&extent, operand, 0);
    /* The last row may be short, and then the one before it can reach further. */
    for (uint64_t row = MAX(rows, 3) - 2; row < rows; row++)
        extend_by_row(&extent, operand, row);
    return extent;
}

struct range operand_extent(const struct operand *operand)
{
    if (!operand_is_dense(operand))
        return sparse_extent(operand);
    uint8_t *start = operand->tensor.address;
    return (struct range){start,
                          start + divide_up(operand->elements * operand->tensor.element_bits, 8)};
}

void range_fill(struct range range, const void *pattern, size_t pattern_bytes)
{
    size_t bytes = range.end - range.start, done = MIN(bytes, pattern_bytes);
    memmove(range.start, pattern, done);
    for (; done < bytes; done *= 2)
        memcpy(range.start + done, range.start, MIN(done, bytes - done));
}
