/* The few settings of CMakePresets.json that mean something on the model. */
#include <string.h>

#include "common/project/presets.h"
#include "kernels/toolkit/builder/build.h"

static const struct op_place PLACE = {.file = PRESETS_FILE};

static int choose_soc(struct build *build, const cJSON *presets)
{
    const char *units = g_getenv("NPUPOOL_SOC");
    if (!units || !*units)
        units = presets_variable(presets, "ASCEND_COMPUTE_UNIT", SOCS[0].name);
    g_autofree char *first = g_strstrip(g_strndup(units, strcspn(units, ";")));
    build->soc = soc_find(first);
    if (!build->soc)
        return REFUSE(&PLACE, "\"%s\" is no known chip. Check ASCEND_COMPUTE_UNIT and NPUPOOL_SOC.",
                      "无法识别芯片型号“%s”，请检查 ASCEND_COMPUTE_UNIT 和 NPUPOOL_SOC。", first);
    return 0;
}

int presets_read(struct build *build)
{
    g_autoptr(cJSON) presets = NULL;
    if (g_file_test(PRESETS_FILE, G_FILE_TEST_EXISTS)) {
        struct message error;
        presets = json_read_file(PRESETS_FILE, &error);
        if (!presets) {
            build_print_error(&PLACE, &error);
            return BUILD_REFUSED;
        }
    }
    build->is_debug =
        g_ascii_strcasecmp(presets_variable(presets, "CMAKE_BUILD_TYPE", ""), "Debug") == 0;
    build->vendor = g_strdup(presets_variable(presets, "vendor_name", "customize"));
    if (!g_regex_match_simple("^\\w[\\w.-]*\\z", build->vendor, G_REGEX_RAW, 0))
        return REFUSE(&PLACE, "vendor_name may hold only letters, digits and \"_.-\".",
                      "vendor_name 只能包含字母、数字和“_.-”。");
    build->package = g_build_filename(BUILD_PACKAGES, "vendors", build->vendor, NULL);
    return choose_soc(build, presets);
}
