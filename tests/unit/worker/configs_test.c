#include "worker/programs/inspect/configs.h"

#include <string.h>

#include "tests/unit/unit.h"

static GPtrArray *host_source(const char *text)
{
    GPtrArray *sources = sources_new();
    sources_add(sources, "op_host/op.cpp", g_bytes_new_static(text, strlen(text)));
    return sources;
}

UNIT_TEST(names_the_chip_only_when_no_config_does)
{
    g_autoptr(GPtrArray) sources = host_source(
        "// AddConfig(\"ascend910b\")\nAddConfig(\"ascend310p\").AddConfig(\"ascend310b\");");
    cleanup_record(source_configs) configs = configs_find(sources->pdata[0]);
    assert_null(inspection_retarget(sources->pdata[0], configs, soc_find("Ascend310B4")));
    g_autoptr(GString) text =
        inspection_retarget(sources->pdata[0], configs, soc_find("Ascend910B3"));
    assert_string_equal(
        text->str,
        "// AddConfig(\"ascend910b\")\nAddConfig(\"ascend910b\").AddConfig(\"ascend310b\");");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_the_chip_only_when_no_config_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
