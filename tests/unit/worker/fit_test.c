#include <string.h>

#include "tests/unit/unit.h"
#include "worker/graded/fit.h"

static const char PROBLEM[] =
    "{'operator': {'op': 'Sum', 'input_desc': [{'name': 'x'}], 'output_desc': [{'name': 'y'}],"
    "              'attr': [{'name': 'axis', 'type': 'int'}]},"
    " 'cases': [{'inputs': [{'dtype': 'float16'}], 'outputs': [{'dtype': 'float32'}]}]}";
static const char INPUT[] = "{'name': 'source', 'type': ['fp32', 'fp16']}";
static const char OUTPUT[] = "{'name': 'result', 'type': ['fp16', 'float']}";
static const char ATTRIBUTE[] = "{'name': 'dim', 'type': 'int'}";

static void *parse_single_quoted(const struct record_type *type, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return record_parse(type, json, strlen(json), "text", &(struct message){0});
}

/* `complaint` is a part of the message, or NULL if the definition fits. */
static void expect(int status, const struct message *error, const char *complaint)
{
    assert_int_equal(status, complaint ? -1 : 0);
    if (complaint && !strstr(error->en, complaint))
        fail_msg("%s", error->en);
}

static void check(const char *inputs, const char *outputs, const char *attributes,
                  const char *complaint)
{
    g_autofree char *text = g_strdup_printf(
        "{'input_desc': [%s], 'output_desc': [%s], 'attr': [%s]}", inputs, outputs, attributes);
    cleanup_record(operator_definition) definition =
        parse_single_quoted(operator_definition_type(), text);
    cleanup_record(problem) problem = parse_single_quoted(problem_type(), PROBLEM);
    struct message error = {0};
    expect(fit_check(problem, definition, &error), &error, complaint);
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

#define LAST_PARAMETERS "const aclTensor *out,\n uint64_t *size, aclOpExecutor **executor);\n"

UNIT_TEST(the_generated_call_must_have_the_problems_parameters)
{
    static const char *const HEADERS[][2] = {
        {"int aclnnSumGetWorkspaceSize(\n const aclTensor *x, int64_t axis, " LAST_PARAMETERS},
        {"int aclnnSumGetWorkspaceSize(const aclIntArray *x, int64_t axis, " LAST_PARAMETERS
         "int aclnnSumTensorGetWorkspaceSize(const aclTensor *x, int64_t axis, " LAST_PARAMETERS},
        {"int aclnnSumGetWorkspaceSize(const aclScalar *x, int64_t axis, " LAST_PARAMETERS,
         "gives the call (aclScalar*, int64_t, aclTensor*, uint64_t*, aclOpExecutor**)"},
        {"int aclnnSumAllGetWorkspaceSize(const aclTensor *x, int64_t axis, " LAST_PARAMETERS,
         "made no aclnnSum."},
    };
    cleanup_record(problem) problem = parse_single_quoted(problem_type(), PROBLEM);
    for (size_t i = 0; i < G_N_ELEMENTS(HEADERS); i++) {
        struct message error = {0};
        expect(fit_check_call(problem, HEADERS[i][0], &error), &error, HEADERS[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_names_and_more_types_fit),
        cmocka_unit_test(a_misfit_is_explained),
        cmocka_unit_test(the_generated_call_must_have_the_problems_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
