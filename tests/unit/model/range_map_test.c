#include <glib.h>

#include "kernels/model/machine/range_map.h"
#include "tests/unit/unit.h"

enum {
    MARGIN = 100,
    BYTES = 3 * 4096 + 77,
};

static uint8_t memory[MARGIN + BYTES + MARGIN];

/* Short and long ones, some on the boundaries of pages and some partly outside the map. */
static struct range random_range(GRand *random)
{
    int start = g_rand_boolean(random) ? g_rand_int_range(random, 0, sizeof memory)
                                       : MARGIN + 1024 * g_rand_int_range(random, 0, 12);
    int length = g_rand_boolean(random) ? g_rand_int_range(random, 0, 40)
                                        : 1024 * g_rand_int_range(random, 0, 6);
    return (struct range){memory + start, memory + MIN(start + length, (int)sizeof memory)};
}

static void expect_pieces(const struct range_map *map, struct range range)
{
    struct range inside = range_overlap(range, map->covered);
    size_t seen = 0;
    uint64_t previous = UINT64_MAX;
    for (struct piece piece = {0}; range_map_next(map, range, &piece);) {
        assert_ptr_equal(piece.range.start, inside.start + seen);
        assert_int_not_equal(piece.value, previous);
        for (const uint8_t *byte = piece.range.start; byte < piece.range.end; byte++)
            assert_true(*byte == piece.value);
        seen += range_bytes(piece.range);
        previous = piece.value;
    }
    assert_int_equal(seen, range_bytes(inside));
}

static void map_agrees_with_one_number_for_each_byte(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    struct range_map map = {.covered = {memory + MARGIN, memory + MARGIN + BYTES}};
    expect_pieces(&map, map.covered);
    for (int turn = 0; turn < 3000; turn++) {
        struct range range = random_range(random);
        uint8_t value = g_rand_int_range(random, 0, 3);
        range_map_set(&map, range, value);
        for (uint8_t *byte = range.start; byte < range.end; byte++)
            *byte = value;
        expect_pieces(&map, turn % 10 ? random_range(random) : map.covered);
        assert_true(range_map_surely_holds(&map, range_overlap(range, map.covered), value) ||
                    range_bytes(range_overlap(range, map.covered)) == 0);
        for (uint8_t *byte = map.recent.range.start; byte < map.recent.range.end; byte++)
            assert_true(*byte == map.recent.value);
    }
    range_map_clear(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_agrees_with_one_number_for_each_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
