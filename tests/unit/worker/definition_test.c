#include "worker/source/definition.h"

#include <string.h>

#include "tests/unit/unit.h"

#define TENSOR(side, name)                                                                         \
    "this->" side "(\"" name "\").DataType({ge::DT_FLOAT16}).Format({ge::FORMAT_ND});"
#define OPERATOR(body)                                                                             \
    "class Op : public OpDef { explicit Op(const char *n) : OpDef(n) {" body "} };"

static GPtrArray *host_source(const char *text)
{
    GPtrArray *sources = sources_new();
    sources_add(sources, "op_host/op.cpp", g_bytes_new_static(text, strlen(text)));
    return sources;
}

static char *read_definition(const char *text)
{
    g_autoptr(GPtrArray) sources = host_source(text);
    g_autoptr(cJSON) definition = definition_read(sources, "Op");
    return definition ? g_strdelimit(json_print(definition), "\"", '\'') : NULL;
}

UNIT_TEST(reads_tensors_and_attributes_past_comments_and_other_operators)
{
    g_autofree char *json =
        read_definition("class OpGrad : public OpDef {" TENSOR("Input", "other") "};\r\n" OPERATOR(
            "// this->Input(\"old\"); \xd7\xa2\xca\xcd }\r\n"
            "this->Input( \"x\" )\r\n.ParamType(OPTIONAL) /* .ParamType(DYNAMIC) */"
            ".DataType({ge::DT_INT8, DT_INT32}).Format({ge::FORMAT_ND, ge::FORMAT_NCHW})"
            ".UnknownShapeFormat({ge::FORMAT_ND, ge::FORMAT_ND});"
            "this->Output(\"y\").DataType({ge::DT_BOOL, ge::DT_BOOL}).Format({FORMAT_ND, FORMAT_ND});"
            "this->Attr(\"site\").AttrType(OPTIONAL).String(\"a//b\");"));
    assert_string_equal(
        json, "{'op':'Op','language':'cpp','input_desc':[{'name':'x','param_type':'optional',"
              "'type':['int8','int32'],'format':['ND','NCHW']}],'output_desc':[{'name':'y',"
              "'param_type':'required','type':['bool','bool'],'format':['ND','ND']}],"
              "'attr':[{'name':'site','param_type':'optional','type':'string'}]}");
}

UNIT_TEST(does_not_guess_what_is_not_written_out)
{
    const char *const texts[] = {
        "",
        OPERATOR(TENSOR("Input", "x")),
        OPERATOR(TENSOR("Input", "x") TENSOR("Input", "x") TENSOR("Output", "y")),
        OPERATOR("\n#if 0\n" TENSOR("Input", "z") "\n#endif\n" TENSOR("Input", "x")
                     TENSOR("Output", "y")),
        OPERATOR("this->Input(name);" TENSOR("Input", "x") TENSOR("Output", "y")),
        OPERATOR("this->Input(\"x\").DataType(TYPES).Format(FORMATS);" TENSOR("Output", "y")),
        OPERATOR("ADD_INPUT(z);" TENSOR("Input", "x") TENSOR("Output", "y")),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_null(read_definition(texts[i]));
    g_autofree char *plain = read_definition(OPERATOR(TENSOR("Input", "x") TENSOR("Output", "y")));
    assert_non_null(plain);
}

UNIT_TEST(names_the_chip_only_when_no_config_does)
{
    g_autoptr(GPtrArray) sources = host_source(
        "// AddConfig(\"ascend910b\")\nAddConfig(\"ascend310p\").AddConfig(\"ascend310b\");");
    assert_null(definition_retarget(sources->pdata[0], soc_find("Ascend310B4")));
    g_autoptr(GString) text = definition_retarget(sources->pdata[0], soc_find("Ascend910B3"));
    assert_string_equal(
        text->str,
        "// AddConfig(\"ascend910b\")\nAddConfig(\"ascend910b\").AddConfig(\"ascend310b\");");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_tensors_and_attributes_past_comments_and_other_operators),
        cmocka_unit_test(does_not_guess_what_is_not_written_out),
        cmocka_unit_test(names_the_chip_only_when_no_config_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
