#include <glib.h>

#include "kernels/toolkit/source/launch_syntax.h"
#include "kernels/toolkit/source/names.h"
#include "tests/unit/unit.h"

#define CALL(name, callee, configuration)                                                          \
    " ::npupool::KernelLaunch(\"" name "\", [&](auto... npupool_arguments) { " callee              \
    "(npupool_arguments...); }, " configuration ")"

UNIT_TEST(launches_become_calls)
{
    const char *const cases[][2] = {
        {"k<<<8, nullptr, s>>>(x, y);", CALL("k", "k", "8, nullptr, s") "(x, y);"},
        {"if (a > b) ns::k<T<1>, (2 > 1)><<<n>>>();",
         "if (a > b) " CALL("k", "ns::k<T<1>, (2 > 1)>", "n") "();"},
        {"k<<<(n >> 1), Size<T<int>>>>>(x);", CALL("k", "k", "(n >> 1), Size<T<int>>") "(x);"},
        {"k << <1'000>> >(x);", CALL("k", "k  ", "1'000 ") "(x);"},
        {"return ::k<<<1>>>();", "return " CALL("k", "::k", "1") "();"},
        {"#define RUN(t) k_##t<<<1>>>()", "#define RUN(t) " CALL("t", "k_##t", "1") "()"},
        {"a<<<1>>>(); b<<<2>>>();", CALL("a", "a", "1") "(); " CALL("b", "b", "2") "();"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *rewritten = launch_syntax_rewrite(cases[i][0]);
        assert_non_null(rewritten);
        assert_string_equal(rewritten, cases[i][1]);
    }
}

UNIT_TEST(lookalikes_are_left_alone)
{
    const char *const cases[] = {
        "// k<<<1>>>(x);",
        "// goes on \\\r\n k<<<1>>>(x);",
        "/* k<<<1>>>(x); */",
        "puts(\"\\\" k<<<1>>>(x)\");",
        "R\"end( )\" k<<<1>>>(x) )end\"",
        "friend S &operator<<<A<B<C>>>(S &, T);",
        "<<<<<<< HEAD",
        "k<<<1; a<b<c<d>>>(x);",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_null(launch_syntax_rewrite(cases[i]));
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

UNIT_TEST(any_text_keeps_its_lines)
{
    const char *const pieces[] = {"k<<<", ">>>(", "k",  "<",  ">",  "(",  ")",
                                  "\n",   "\n",   "::", "##", ";",  "\"", "'",
                                  "R\"",  "/*",   "*/", "//", "\\", "1",  "\xb5"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int rewritten_count = 0;
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int length = g_rand_int_range(random, 0, 24); length > 0; length--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *exact = g_strdup(text->str);
        g_autofree char *rewritten = launch_syntax_rewrite(exact);
        if (!rewritten)
            continue;
        rewritten_count++;
        assert_int_equal(count_lines(rewritten), count_lines(exact));
    }
    assert_true(rewritten_count > 100);
}

UNIT_TEST(operator_names_become_file_names)
{
    const char *const cases[][2] = {
        {"SinhCustom", "sinh_custom"},
        {"AddRMSNorm", "add_rms_norm"},
        {"GridSampler2DGrad", "grid_sampler2_d_grad"},
        {"My_Op", "my_op"},
        {"NLL", "nll"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = name_to_snake_case(cases[i][0]);
        assert_string_equal(name, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(launches_become_calls),
        cmocka_unit_test(lookalikes_are_left_alone),
        cmocka_unit_test(any_text_keeps_its_lines),
        cmocka_unit_test(operator_names_become_file_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
