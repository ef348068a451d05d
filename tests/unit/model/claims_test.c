#include <glib.h>
#include <string.h>

#include "kernels/model/threads/claims.h"
#include "tests/unit/unit.h"

enum {
    BYTES = 1 << 16,
    CORES = 3,
};

static uint8_t memory[BYTES];
static const struct range home = {memory, memory + BYTES};

static struct operand rows_at(uint8_t *start, unsigned access, uint64_t rows, uint64_t row_bytes)
{
    struct npu_tensor tensor = {start, 0, NPU_GLOBAL, NPU_UINT8, 8, 0};
    return operand_of_rows(&tensor, access, rows, row_bytes, 1024);
}

UNIT_TEST(cores_may_share_reads_and_write_columns_side_by_side)
{
    struct claims *claims = claims_new(home);
    for (size_t core = 0; core < CORES; core++) {
        struct operand shared = rows_at(home.start, ACCESS_READ, 4, 1024);
        struct operand columns = rows_at(home.start + BYTES / 2 + core * 64, ACCESS_WRITE, 8, 64);
        assert_true(claims_add(claims, &shared, core) && claims_add(claims, &columns, core));
    }
    claims_free(claims);
}

/* For each byte, one bit for each core. */
static uint8_t readers[BYTES], writers[BYTES];

static bool races(const struct operand *operand, const uint8_t *base, unsigned core)
{
    bool writes = operand->access & ACCESS_WRITE;
    unsigned rivals = 0;
    for (uint64_t i = 0; i < operand->elements; i++) {
        size_t byte =
            operand_address(operand, i / operand->row_length, i % operand->row_length) - base;
        rivals |= writers[byte] | (writes ? readers[byte] : 0);
        (writes ? writers : readers)[byte] |= 1U << core;
    }
    return rivals & ~(1U << core);
}

UNIT_TEST(no_claim_is_granted_that_would_race)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    int refused_races = 0;
    for (int round = 0; round < 500; round++) {
        memset(readers, 0, BYTES);
        memset(writers, 0, BYTES);
        struct claims *claims = claims_new(home);
        for (bool granted = true; granted;) {
            unsigned core = g_rand_int_range(random, 0, CORES);
            struct operand operand =
                rows_at(home.start + g_rand_int_range(random, 0, BYTES / 4),
                        g_rand_boolean(random) ? ACCESS_READ : ACCESS_WRITE,
                        g_rand_int_range(random, 1, 5), g_rand_int_range(random, 1, 1025));
            bool would_race = races(&operand, home.start, core);
            granted = claims_add(claims, &operand, core);
            assert_false(granted && would_race);
            refused_races += would_race;
        }
        claims_free(claims);
    }
    assert_true(refused_races > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cores_may_share_reads_and_write_columns_side_by_side),
        cmocka_unit_test(no_claim_is_granted_that_would_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
