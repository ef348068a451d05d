#include "common/utf8.h"

#include <string.h>

#include "tests/unit/unit.h"

UNIT_TEST(every_cut_of_valid_text_falls_back_to_a_boundary)
{
    const char *text = "a\u00e9\u7b97\U0001f600z";
    for (size_t length = 0; length <= strlen(text); length++) {
        const char *valid_end;
        g_utf8_validate_len(text, length, &valid_end);
        assert_int_equal(utf8_whole_length(text, length), valid_end - text);
    }
}

UNIT_TEST(bytes_that_can_never_be_completed_are_not_held_back)
{
    assert_int_equal(utf8_whole_length("a\xff", 2), 2);
    assert_int_equal(utf8_whole_length("a\x80\x80", 3), 3);
    assert_int_equal(utf8_whole_length("\x80\x80", 2), 2);
    assert_int_equal(utf8_whole_length("a\0", 2), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_of_valid_text_falls_back_to_a_boundary),
        cmocka_unit_test(bytes_that_can_never_be_completed_are_not_held_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
