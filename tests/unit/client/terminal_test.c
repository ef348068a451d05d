#include "client/terminal/terminal.h"

#include <string.h>

#include "tests/unit/unit.h"

UNIT_TEST(ordinary_text_is_left_alone)
{
    static const char TEXT[] = "第 3 行:\tx\\n = 1 µs\r\n";
    g_autofree char *escaped = terminal_escape(TEXT, strlen(TEXT));
    assert_string_equal(escaped, "第 3 行:\tx\\n = 1 µs\n");
}

UNIT_TEST(any_bytes_become_valid_text_without_controls)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        char bytes[64];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)g_rand_int(random);
        g_autofree char *escaped = terminal_escape(bytes, sizeof bytes);
        assert_true(g_utf8_validate(escaped, -1, NULL));
        assert_false(g_regex_match_simple("(?![\\t\\n])\\p{Cc}", escaped, 0, 0));

        /* Table cells are measured after one pass and printed after a second. */
        g_autofree char *again = terminal_escape(escaped, strlen(escaped));
        assert_string_equal(again, escaped);
    }
}

UNIT_TEST(width_counts_cells)
{
    assert_int_equal(terminal_width("用例（a）"), 9);
    assert_int_equal(terminal_width("e\u0301µ"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_text_is_left_alone),
        cmocka_unit_test(any_bytes_become_valid_text_without_controls),
        cmocka_unit_test(width_counts_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
