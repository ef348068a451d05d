#include <glib.h>
#include <string.h>
#include <sys/mman.h>

#include "kernels/model/threads/loans.h"
#include "tests/unit/unit.h"

enum {
    BYTES = 1 << 16,
    CORES = 3,
};

static struct range map_memory(void)
{
    uint8_t *start = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return (struct range){start, start + BYTES};
}

static struct operand rows_at(uint8_t *start, unsigned access, uint64_t rows, uint64_t row_bytes)
{
    struct npu_tensor tensor = {start, 0, NPU_GLOBAL, NPU_UINT8, 8, 0};
    return operand_of_rows(&tensor, access, rows, row_bytes, 1024);
}

UNIT_TEST(lent_bytes_come_home_with_what_was_written_meanwhile)
{
    struct range home = map_memory();
    home.start[7] = 1;
    const struct loan *loan = loans_take(home);
    assert_ptr_equal(loans_take(home), loan);
    assert_true(loans_hold(home.end - 1) && !loans_hold(home.end));
    home.start[loan->shift + 7] += 2;
    loans_return_all();
    assert_false(loans_hold(home.start));
    assert_int_equal(home.start[7], 3);
}

UNIT_TEST(cores_may_share_reads_and_write_columns_side_by_side)
{
    struct range home = map_memory();
    struct loan *loan = loans_take(home);
    for (size_t core = 0; core < CORES; core++) {
        struct operand shared = rows_at(home.start, ACCESS_READ, 4, 1024);
        struct operand columns = rows_at(home.start + BYTES / 2 + core * 64, ACCESS_WRITE, 8, 64);
        assert_true(loan_claim(loan, &shared, core) && loan_claim(loan, &columns, core));
    }
    loans_return_all();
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
    struct range home = map_memory();
    int refused_races = 0;
    for (int round = 0; round < 500; round++) {
        memset(readers, 0, BYTES);
        memset(writers, 0, BYTES);
        struct loan *loan = loans_take(home);
        for (bool granted = true; granted;) {
            unsigned core = g_rand_int_range(random, 0, CORES);
            struct operand operand =
                rows_at(home.start + g_rand_int_range(random, 0, BYTES / 4),
                        g_rand_boolean(random) ? ACCESS_READ : ACCESS_WRITE,
                        g_rand_int_range(random, 1, 5), g_rand_int_range(random, 1, 1025));
            bool would_race = races(&operand, home.start, core);
            granted = loan_claim(loan, &operand, core);
            assert_false(granted && would_race);
            refused_races += would_race;
        }
        loans_return_all();
    }
    assert_true(refused_races > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lent_bytes_come_home_with_what_was_written_meanwhile),
        cmocka_unit_test(cores_may_share_reads_and_write_columns_side_by_side),
        cmocka_unit_test(no_claim_is_granted_that_would_race),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
