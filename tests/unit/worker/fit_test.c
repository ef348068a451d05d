#include <string.h>

#include "tests/unit/unit.h"
#include "worker/fit.h"

static const char PROBLEM[] =
    "{'operator': {'input_desc': [{'name': 'x'}], 'output_desc': [{'name': 'y'}],"
    "              'attr': [{'name': 'axis', 'type': 'int'}]},"
    " 'cases': [{'inputs': [{'dtype': 'float16'}], 'outputs': [{'dtype': 'float32'}]}]}";
static const char INPUT[] = "{'name': 'source', 'type': ['fp32', 'fp16']}";
static const char OUTPUT[] = "{'name': 'result', 'type': ['fp16', 'float']}";
static const char ATTRIBUTE[] = "{'name': 'dim', 'type': 'int'}";

static cJSON *parse_single_quoted(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return cJSON_Parse(json);
}

/* `complaint` is a part of the message, or NULL if the definition fits. */
static void check(const char *inputs, const char *outputs, const char *attributes,
                  const char *complaint)
{
    g_autofree char *text = g_strdup_printf(
        "{'input_desc': [%s], 'output_desc': [%s], 'attr': [%s]}", inputs, outputs, attributes);
    g_autoptr(cJSON) definition = parse_single_quoted(text);
    g_autoptr(cJSON) problem = parse_single_quoted(PROBLEM);
    struct message error = {0};
    assert_int_equal(fit_check(problem, definition, &error), complaint ? -1 : 0);
    if (complaint && !strstr(error.en, complaint))
        fail_msg("%s", error.en);
}

UNIT_TEST(other_names_and_more_types_fit)
{
    check(INPUT, OUTPUT, ATTRIBUTE, NULL);
}

UNIT_TEST(a_misfit_is_explained)
{
    check("{'name': 'x', 'type': ['fp16']}, {'name': 'y', 'type': ['fp16']}", OUTPUT, ATTRIBUTE,
          "has 2 Input(...) [x, y], but the problem has 1 [x]");
    check(INPUT, "", ATTRIBUTE, "has 0 Output(...)");
    check(INPUT, OUTPUT, "", "has 0 Attr(...) [], but the problem has 1 [axis]");
    check(INPUT, OUTPUT, "{'name': 'axis', 'type': 'float'}", "types [float]");
    check("{'name': 'x', 'type': ['fp16', 'fp32']}", OUTPUT, ATTRIBUTE, "(float16) -> (float32)");
    check("{'name': 'x', 'param_type': 'dynamic'}", OUTPUT, ATTRIBUTE, "\"x\" is DYNAMIC");
    check(INPUT, "{'name': 'source'}", ATTRIBUTE, "are named \"source\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_names_and_more_types_fit),
        cmocka_unit_test(a_misfit_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
