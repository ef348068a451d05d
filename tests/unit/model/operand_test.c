#include <glib.h>
#include <string.h>

#include "kernels/model/machine/operand.h"
#include "tests/unit/unit.h"

static uint8_t memory[1 << 16];

static struct operand random_operand(GRand *random)
{
    unsigned bytes = 1U << g_rand_int_range(random, 1, 4);
    unsigned lanes = REPEAT_BYTES / bytes;
    struct npu_tensor tensor = {memory, 0, NPU_UB, NPU_OPAQUE, bytes * 8, 0};
    struct operand operand = operand_of_rows(&tensor, ACCESS_READ, 0, lanes, REPEAT_BYTES);
    operand.elements = g_rand_int_range(random, 0, 6 * (int)lanes);
    if (g_rand_boolean(random))
        operand.row_stride = g_rand_int_range(random, 0, 20) * BLOCK_BYTES;
    if (g_rand_boolean(random))
        operand.block_stride = g_rand_int_range(random, 0, 4) * BLOCK_BYTES;
    operand.masked = g_rand_boolean(random);
    for (size_t i = 0; i < 2; i++)
        operand.mask[i] = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    return operand;
}

/* Counts how often each byte is touched, one element at a time. */
static void count_by_element(const struct operand *operand, uint8_t *counts)
{
    size_t bytes = tensor_element_bytes(&operand->tensor);
    for (size_t i = 0; i < operand->elements; i++) {
        size_t row = i / operand->row_length, lane = i % operand->row_length;
        if (operand->masked && !(operand->mask[lane / 64] >> lane % 64 & 1))
            continue;
        size_t offset = row * operand->row_stride + lane * bytes / 32 * operand->block_stride +
                        lane * bytes % 32;
        for (size_t byte = 0; byte < bytes; byte++)
            counts[offset + byte]++;
    }
}

UNIT_TEST(spans_and_extents_cover_exactly_the_lanes_that_take_part)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        struct operand operand = random_operand(random);
        uint8_t expected[8192] = {0}, actual[8192] = {0};
        count_by_element(&operand, expected);

        struct range hull = {memory + sizeof memory, memory};
        for (struct span span = {0}; span_next(&span, &operand, 1);) {
            struct range range = operand_range(&operand, &span);
            for (uint8_t *byte = range.start; byte < range.end; byte++)
                actual[byte - memory]++;
            hull = (struct range){MIN(hull.start, range.start), MAX(hull.end, range.end)};
        }
        assert_int_equal(memcmp(actual, expected, sizeof actual), 0);

        struct range extent = operand_extent(&operand);
        if (hull.start > hull.end)
            hull = (struct range){extent.start, extent.start};
        assert_ptr_equal(extent.start, hull.start);
        assert_ptr_equal(extent.end, hull.end);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spans_and_extents_cover_exactly_the_lanes_that_take_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
