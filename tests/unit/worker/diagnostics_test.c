/* The real compilers and linkers give the output that these tests parse. */
#include "worker/findings/diagnostics.h"

#include <string.h>

#include "tests/unit/unit.h"
#include "worker/findings/missing_api.h"

#define KERNEL "op_kernel/my kernel.cpp"

static const char HEADER[] = "template <class T> void Inner(T value) { value.Size(); }\n"
                             "template <class T> void Add(T value) { Inner(value); }\n"
                             "template <class T> void Exp(T) { static_assert(sizeof(T) == 2); }\n"
                             "#define READ(name) int name = undeclared_in_macro\n"
                             "void Declared();\n";

static const char *const COMPILERS[] = {"g++", "clang++"};

struct build {
    GPtrArray *sources;
    GPtrArray *diagnostics;
};

static void build_clear(struct build *build)
{
    g_ptr_array_unref(build->diagnostics);
    g_ptr_array_unref(build->sources);
}

#define cleanup_build __attribute__((cleanup(build_clear)))

static struct build parse(const char *kernel, const char *output)
{
    GPtrArray *sources = sources_new();
    sources_add(sources, KERNEL, g_bytes_new_static(kernel, strlen(kernel)));
    sources_add(sources, "op_host/my kernel.cpp", g_bytes_new_static("", 0));
    return (struct build){sources, diagnostics_parse(output, sources)};
}

static struct build compile(const char *compiler, const char *kernel)
{
    static const char SCRIPT[] =
        "cd $(mktemp -d) && mkdir op_kernel && printf %s \"$1\" >api.h && printf %s \"$2\" >'" KERNEL
        "' && LC_ALL=C.UTF-8 $0 -std=c++17 -g1 -fPIC -shared -Wl,-z,defs -include ./api.h '" KERNEL
        "' 2>&1; rm -r \"$PWD\"";
    const char *argv[] = {"/bin/sh", "-c", SCRIPT, compiler, HEADER, kernel, NULL};
    g_autofree char *output = NULL;
    assert_true(g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, &output, NULL, NULL, NULL));
    return parse(kernel, output);
}

static const struct diagnostic *expect(const struct build *build, guint index, int line)
{
    assert_true(index < build->diagnostics->len);
    const struct diagnostic *diagnostic = build->diagnostics->pdata[index];
    assert_non_null(diagnostic->source);
    assert_string_equal(diagnostic->source->path, KERNEL);
    assert_int_equal(diagnostic->line, line);
    return diagnostic;
}

UNIT_TEST(errors_in_templates_and_macros_land_on_the_line_that_used_them)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMPILERS); i++) {
        cleanup_build struct build build = compile(COMPILERS[i], "void First() { READ(x); }\n"
                                                                 "template <class T> void Own() {\n"
                                                                 "    Add(T());\n"
                                                                 "}\n"
                                                                 "void Use() { Own<int>(); }\n");
        assert_int_equal(build.diagnostics->len, 2);
        assert_true(expect(&build, 0, 1)->is_error);
        assert_true(expect(&build, 1, 3)->is_error);
    }
}

UNIT_TEST(each_instantiation_has_its_own_line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMPILERS); i++) {
        cleanup_build struct build build =
            compile(COMPILERS[i], "void Use() {\n    Exp(1);\n    Exp(1.0);\n}\n");
        expect(&build, 0, 2);
        expect(&build, 1, 3);
    }
}

UNIT_TEST(only_what_cann_would_have_found_is_missing_api)
{
    static const char LIST[] = "#include aclnnop/ lib/conv.h\n"
                               ":: aclrtFuture\n"
                               "AscendC Gather Reg TBufPool\n"
                               "Mode RARE\n"
                               "TPipe End\n";
    const char *const kernels[][2] = {
        {"void Use() { Gather(1); }", "Gather"},
        {"template <class T> void Own() { Gather(1); }", "Gather"},
        {"void Use() { Gathr(1); }", NULL},
        {"void Use() { aclrtFuture(); }", "aclrtFuture"},
        {"namespace AscendC {} void Use() { AscendC::Gather(1); }", "Gather"},
        {"namespace ge {} void Use() { ge::Gather(1); }", NULL},
        {"namespace AscendC {} AscendC::TBufPool pool;", "TBufPool"},
        {"namespace AscendC {} void Use() { AscendC::Reg::Add(); }", "Reg"},
        {"namespace AscendC {} using namespace AscendC::Reg;", "Reg"},
        {"namespace AscendC {} using namespace AscendC; TBufPool<1> pool;", "TBufPool"},
        {"TBufPool<1> pool;", NULL},
        {"namespace AscendC { struct TPipe {} pipe; } void Use() { AscendC::pipe.End(); }", "End"},
        {"namespace AscendC { struct TQue {} que; } void Use() { AscendC::que.End(); }", NULL},
        {"namespace AscendC { enum class Mode {}; } auto mode = AscendC::Mode::RARE;", "RARE"},
        {"struct Own {} own; void Use() { own.End(); }", NULL},
        {"#include \"lib/conv.h\"", "lib/conv.h"},
        {"#include \"lib/con.h\"", NULL},
        {"#include <aclnnop/aclnn_add.h>", "aclnnop/aclnn_add.h"},
        {"int x = 1", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(COMPILERS); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(kernels); j++) {
            cleanup_build struct build build = compile(COMPILERS[i], kernels[j][0]);
            g_autofree char *name = missing_api_find(LIST, expect(&build, 0, 1), build.sources);
            if (g_strcmp0(name, kernels[j][1]) != 0)
                fail_msg("%s: %s", COMPILERS[i], kernels[j][0]);
        }
    }
}

UNIT_TEST(an_undefined_function_is_found_at_its_call)
{
    const char *const linkers[] = {"g++ -fuse-ld=bfd", "g++ -fuse-ld=gold"};
    for (size_t i = 0; i < G_N_ELEMENTS(linkers); i++) {
        cleanup_build struct build build =
            compile(linkers[i], "void Use() {\n    Declared();\n}\n");
        assert_int_equal(build.diagnostics->len, 1);
        struct message message;
        diagnostic_message(expect(&build, 0, 2), &message);
        assert_true(g_str_has_prefix(message.en, "undefined reference to 'Declared()'. Define"));
        assert_non_null(strstr(message.zh, "“Declared”只有声明"));
    }
}

UNIT_TEST(a_warning_is_kept_once_and_only_in_the_learners_file)
{
    cleanup_build struct build build =
        parse("", KERNEL ":4:1: warning: no return\n"
                         "/usr/include/x.h:1:1: warning: old\n"
                         "/opt/ascend-toolkit/" KERNEL ":1:1: warning: old\n" KERNEL
                         ":4:1: warning: no return\n");
    assert_int_equal(build.diagnostics->len, 1);
    assert_false(expect(&build, 0, 4)->is_error);
}

UNIT_TEST(an_error_deep_in_clangs_includes_lands_on_the_learners_include)
{
    cleanup_build struct build build = parse("", "In file included from " KERNEL ":3:\n"
                                                 "In file included from /usr/include/a.h:7:\n"
                                                 "/usr/include/b.h:1:1: error: expected ';'\n");
    expect(&build, 0, 3);
}

UNIT_TEST(a_note_in_chinese_translates_its_error)
{
    cleanup_build struct build build =
        parse("", KERNEL ":7: error: No kernel.\n" KERNEL ":7: note: 没有核函数。\n");
    struct message message;
    diagnostic_message(expect(&build, 0, 7), &message);
    assert_string_equal(message.zh, "没有核函数。");
}

UNIT_TEST(the_toolkits_bilingual_texts_are_split)
{
    for (size_t i = 0; i < G_N_ELEMENTS(COMPILERS); i++) {
        cleanup_build struct build build =
            compile(COMPILERS[i], "[[deprecated(\"use float; 请改用 float\")]] void Old();\n"
                                  "void Use() { Old(); }\n");
        struct message message;
        diagnostic_message(expect(&build, 0, 2), &message);
        assert_string_equal(message.en, "use float");
        assert_string_equal(message.zh, "请改用 float");
    }
}

UNIT_TEST(scrambled_output_gives_a_bounded_list)
{
    const char *const pieces[] = {KERNEL,
                                  ":",
                                  "12",
                                  "99999999999999999999",
                                  ": error: ",
                                  "\n",
                                  "\xff",
                                  "/",
                                  "..",
                                  ": note: ",
                                  " ",
                                  "'",
                                  "‘",
                                  ": warning: ",
                                  "In file included from "};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) output = g_string_new(NULL);
    for (int i = 0; i < 20000; i++)
        g_string_append(output, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    cleanup_build struct build build = parse("one\ntwo", output->str);
    assert_in_range(build.diagnostics->len, 1, 40);
    for (guint i = 0; i < build.diagnostics->len; i++) {
        struct message message;
        diagnostic_message(build.diagnostics->pdata[i], &message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_in_templates_and_macros_land_on_the_line_that_used_them),
        cmocka_unit_test(each_instantiation_has_its_own_line),
        cmocka_unit_test(only_what_cann_would_have_found_is_missing_api),
        cmocka_unit_test(an_undefined_function_is_found_at_its_call),
        cmocka_unit_test(a_warning_is_kept_once_and_only_in_the_learners_file),
        cmocka_unit_test(an_error_deep_in_clangs_includes_lands_on_the_learners_include),
        cmocka_unit_test(a_note_in_chinese_translates_its_error),
        cmocka_unit_test(the_toolkits_bilingual_texts_are_split),
        cmocka_unit_test(scrambled_output_gives_a_bounded_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
