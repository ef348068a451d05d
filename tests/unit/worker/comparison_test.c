#include <math.h>
#include <string.h>

#include "common/float16.h"
#include "tests/unit/unit.h"
#include "worker/graded/comparison.h"
#include "worker/programs/harness/poison.h"

enum {
    LENGTH = 16384,
};

static const char *const RULES[] = {"mixed_tolerance", "relative_error", "training_sample",
                                    "error_bound", "exact"};

static double expected[LENGTH];
static uint16_t actual[LENGTH];
static struct comparison comparison;
static struct message reason;

static void fill(size_t count, double expected_value, float actual_value)
{
    for (size_t i = 0; i < count; i++) {
        expected[i] = expected_value;
        actual[i] = float16_from_float(actual_value);
    }
}

/* Leaves `count` values wrong, among ones that are right. */
static void spoil(size_t count, double expected_value, float actual_value)
{
    fill(LENGTH, 1, 1);
    fill(count, expected_value, actual_value);
}

static bool passes_as(const char *rule, enum dtype dtype, size_t elements, const void *wanted,
                      const void *given)
{
    const struct comparison_request request = {
        precision_find(rule), 0, dtype_traits(dtype), elements, wanted, given, NULL,
    };
    return comparison_run(&request, &comparison, &reason) == 0;
}

static bool passes(const char *rule)
{
    return passes_as(rule, DTYPE_FLOAT16, LENGTH, expected, actual);
}

UNIT_TEST(the_training_rule_allows_one_in_a_thousand)
{
    spoil(16, 1, 1.009F);
    assert_true(passes("training_sample"));
    assert_int_equal(comparison.mismatched, 16);
    spoil(17, 1, 1.009F);
    assert_false(passes("training_sample"));
    assert_non_null(strstr(reason.en, "17 have an absolute error"));
}

UNIT_TEST(the_training_rule_allows_no_gross_error)
{
    spoil(1, 1, 1.011F);
    assert_false(passes("training_sample"));
    assert_non_null(strstr(reason.en, "1 of 16384 values have both"));
    spoil(1, 1, NAN);
    assert_false(passes("training_sample"));
    spoil(1, 4096, 4120);
    assert_true(passes("training_sample"));
    spoil(1, 0.001, 0.005F);
    assert_true(passes("training_sample"));
}

UNIT_TEST(the_limit_used_is_that_of_the_worst_value_beyond_the_allowance)
{
    spoil(0, 0, 0);
    assert_true(passes("mixed_tolerance") && comparison.limit_used == 0);
    spoil(164, 1, 1 + 0x1p-9F);
    assert_true(passes("mixed_tolerance") && comparison.limit_used == 0.5);
    spoil(163, 1, 1 + 0x1p-9F);
    assert_true(passes("mixed_tolerance") && comparison.limit_used == 0x1p-9 / 0.1);
    spoil(LENGTH, 1, 1 + 0x1p-8F);
    assert_true(passes("mixed_tolerance") && comparison.limit_used == 1);
    spoil(1, 1, INFINITY);
    assert_true(!passes("mixed_tolerance") && comparison.limit_used == SHARES_LARGEST);
}

UNIT_TEST(one_rounding_step_is_not_near_the_training_limit)
{
    spoil(LENGTH, 4096, 4100);
    assert_true(passes("training_sample") && comparison.limit_used < 0.1);
}

UNIT_TEST(spans_say_where_the_wrong_values_are)
{
    fill(LENGTH, 1, 1);
    actual[0] = float16_from_float(3);
    actual[1] = float16_from_float(-4);
    actual[300] = float16_from_float(NAN);
    memcpy(&actual[999], poison_element(DTYPE_FLOAT16), sizeof *actual);
    assert_false(passes_as("mixed_tolerance", DTYPE_FLOAT16, 1000, expected, actual));
    assert_int_equal(comparison.span_length, 4);
    assert_int_equal(comparison.spans[0].mismatched, 2);
    assert_true(comparison.spans[0].largest_error == 5);
    assert_int_equal(comparison.spans[1].mismatched, 0);
    assert_true(isinf(comparison.spans[75].largest_error));
    assert_int_equal(comparison.spans[249].unwritten, 1);
    assert_true(comparison.spans[249].largest_error == 0);
}

UNIT_TEST(the_training_rule_needs_both_counts_to_fail)
{
    spoil(LENGTH, 4096, 4100);
    assert_true(passes("training_sample"));
    assert_int_equal(comparison.mismatched, 0);
    fill(17, 0.0001, 0.0002F);
    assert_false(passes("training_sample"));
}

UNIT_TEST(the_mixed_rule_allows_one_in_a_hundred_within_the_cap)
{
    spoil(163, 1, 1.09F);
    assert_true(passes("mixed_tolerance"));
    spoil(164, 1, 1.09F);
    assert_false(passes("mixed_tolerance"));
    spoil(1, 1, 1.11F);
    assert_false(passes("mixed_tolerance"));
    spoil(1, 1024, 1024 + 32);
    assert_true(passes("mixed_tolerance"));
    spoil(1, 1024, 1024 + 33);
    assert_false(passes("mixed_tolerance"));
}

UNIT_TEST(the_relative_rule_limits_the_mean_and_the_maximum)
{
    spoil(1, 1, 1 + 9 * 0x1p-10F);
    assert_true(passes("relative_error"));
    spoil(1, 1, 1 + 11 * 0x1p-10F);
    assert_false(passes("relative_error"));
    spoil(LENGTH, 1, 1 + 2 * 0x1p-10F);
    assert_false(passes("relative_error"));
    spoil(LENGTH, 2e-8, 0);
    assert_true(passes("relative_error"));
}

UNIT_TEST(nan_and_infinity_match_only_themselves)
{
    const float values[] = {NAN, INFINITY, -INFINITY, 65504};
    for (size_t rule = 0; rule < G_N_ELEMENTS(RULES); rule++) {
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            for (size_t j = 0; j < G_N_ELEMENTS(values); j++) {
                spoil(17, values[i], values[j]);
                assert_int_equal(passes(RULES[rule]), i == j);
            }
        }
    }
}

UNIT_TEST(one_unwritten_value_fails_every_rule_even_where_nan_is_expected)
{
    for (size_t rule = 0; rule < G_N_ELEMENTS(RULES); rule++) {
        spoil(0, 0, 0);
        expected[77] = NAN;
        memcpy(&actual[77], poison_element(DTYPE_FLOAT16), sizeof *actual);
        assert_false(passes(RULES[rule]));
        assert_string_equal(reason.en,
                            "1 of 16384 values were never written, the first at index 77.");
        assert_true(comparison.worst[0].unwritten);
    }
}

UNIT_TEST(the_first_and_the_worst_are_kept_in_order)
{
    const int32_t wanted[9] = {0};
    const int32_t given[9] = {0, 3, 1, 0, 9, 2, 9, -20, 4};
    const size_t first[] = {1, 2, 4, 5, 6};
    const size_t worst[] = {7, 4, 6, 8, 1};
    assert_false(passes_as("mixed_tolerance", DTYPE_INT32, 9, wanted, given));
    assert_int_equal(comparison.mismatched, 7);
    assert_int_equal(comparison.kept, COMPARISON_KEPT);
    for (size_t i = 0; i < COMPARISON_KEPT; i++) {
        assert_int_equal(comparison.first[i].index, first[i]);
        assert_int_equal(comparison.worst[i].index, worst[i]);
    }
}

UNIT_TEST(integers_are_exact_beyond_what_a_double_holds)
{
    const int64_t wanted = INT64_MAX;
    const int64_t given = INT64_MAX - 1;
    assert_true(passes_as("training_sample", DTYPE_INT64, 1, &wanted, &wanted));
    assert_false(passes_as("training_sample", DTYPE_INT64, 1, &wanted, &given));
}

UNIT_TEST(both_parts_of_a_complex_number_count)
{
    const double wanted[] = {1, 2, 3, 4};
    const float given[] = {1, 2, 3, -4};
    assert_false(passes_as("mixed_tolerance", DTYPE_COMPLEX64, 2, wanted, given));
    assert_int_equal(comparison.first[0].index, 1);
    assert_string_equal(comparison.first[0].part, "imaginary");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_training_rule_allows_one_in_a_thousand),
        cmocka_unit_test(the_training_rule_allows_no_gross_error),
        cmocka_unit_test(the_limit_used_is_that_of_the_worst_value_beyond_the_allowance),
        cmocka_unit_test(one_rounding_step_is_not_near_the_training_limit),
        cmocka_unit_test(spans_say_where_the_wrong_values_are),
        cmocka_unit_test(the_training_rule_needs_both_counts_to_fail),
        cmocka_unit_test(the_mixed_rule_allows_one_in_a_hundred_within_the_cap),
        cmocka_unit_test(the_relative_rule_limits_the_mean_and_the_maximum),
        cmocka_unit_test(nan_and_infinity_match_only_themselves),
        cmocka_unit_test(one_unwritten_value_fails_every_rule_even_where_nan_is_expected),
        cmocka_unit_test(the_first_and_the_worst_are_kept_in_order),
        cmocka_unit_test(integers_are_exact_beyond_what_a_double_holds),
        cmocka_unit_test(both_parts_of_a_complex_number_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
