#include "tests/unit/unit.h"
#include "worker/commands/script_output.h"

UNIT_TEST(verdict_lines_are_told_from_chatter)
{
    static const struct {
        const char *output;
        bool passes, fails;
    } CASES[] = {
        {"INFO: make success!\ntest pass\n", true, false},
        {"*** TEST PASSED ***", true, false},
        {"[Success] Case accuracy is verification passed.", true, false},
        {"\xff\xfe case1 verify result pass!", true, false},
        {"[ERROR] result error\n", false, true},
        {"[ERROR] result_y error", false, true},
        {"test pass\ntest failed\n", true, true},
        {"[Failed] Case accuracy is verification failed!", false, true},
        {"-- Performing Test CMAKE_HAVE_LIBC_PTHREAD - Failed", false, false},
        {"rm: cannot remove './input/*.bin'\nERROR: make failed!", false, false},
        {"the latest passage; contest failure", false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *failure = script_output_failure(CASES[i].output);
        assert_int_equal(script_output_has_pass(CASES[i].output), CASES[i].passes);
        assert_int_equal(failure != NULL, CASES[i].fails);
    }
}

UNIT_TEST(what_is_missing_is_named)
{
    static const char *const CASES[][2] = {
        {"ERROR: No matching distribution found for wheel", "wheel"},
        {"fatal: unable to access 'x': Could not resolve host: git.invalid", "git.invalid"},
        {"wget: unable to resolve host address \xe2\x80\x98"
         "data.invalid\xe2\x80\x99",
         "data.invalid"},
        {"run.sh: line 9: atc: command not found", "atc"},
    };
    struct message message;
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_true(script_output_explain_lack(CASES[i][0], &message));
        assert_non_null(strstr(message.en, CASES[i][1]));
        assert_non_null(strstr(message.zh, CASES[i][1]));
    }
    assert_false(script_output_explain_lack("run.sh: line 9: mkae: command not found", &message));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdict_lines_are_told_from_chatter),
        cmocka_unit_test(what_is_missing_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
