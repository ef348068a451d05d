#include "worker/programs/inspect/compile_options.h"

#include "tests/unit/unit.h"

static void expect(const char *cmake, const char *commands, const char *left_out)
{
    g_autoptr(GString) dropped = g_string_new(NULL);
    g_autofree char *carried = compile_options_carry(cmake, "/p", dropped);
    assert_string_equal(carried, commands);
    assert_string_equal(dropped->str, left_out);
}

UNIT_TEST(carries_options_in_both_spellings_and_nothing_else)
{
    expect("\xef\xbb\xbf"
           "add_ops_compile_options(ALL OPTIONS -DA=1 # \xd7\xa2\r\n  \"-O3\")\r\n"
           "execute_process(COMMAND false)\r\n"
           "npu_op_kernel_options(kernels Op OPTIONS -I${CMAKE_CURRENT_SOURCE_DIR}/inc)",
           "add_ops_compile_options(ALL OPTIONS -DA=1 -O3)\n"
           "add_ops_compile_options(Op OPTIONS -I/p/op_kernel/inc)\n",
           "");
}

UNIT_TEST(skips_comments_and_the_debug_build_without_a_word)
{
    expect("# add_ops_compile_options(ALL OPTIONS -DA)\n"
           "#[[\nadd_ops_compile_options(ALL OPTIONS -DB)\n]]\n"
           "if (\"${CMAKE_BUILD_TYPE}x\" STREQUAL \"Debugx\")\n"
           "    add_ops_compile_options(ALL OPTIONS -g -O0)\n"
           "endif()\n"
           "add_ops_compile_options(ALL OPTIONS -DC)\n",
           "add_ops_compile_options(ALL OPTIONS -DC)\n", "");
}

UNIT_TEST(names_the_options_that_it_cannot_evaluate)
{
    expect("if(FAST)\nadd_ops_compile_options(ALL OPTIONS -DFAST)\nendif()\n"
           "add_ops_compile_options(ALL OPTIONS ${MINE})\n",
           "", " -DFAST ${MINE}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(carries_options_in_both_spellings_and_nothing_else),
        cmocka_unit_test(skips_comments_and_the_debug_build_without_a_word),
        cmocka_unit_test(names_the_options_that_it_cannot_evaluate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
