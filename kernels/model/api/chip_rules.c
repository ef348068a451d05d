#include "kernels/model/api/chip_rules.h"

#include "common/dtype.h"
#include "kernels/model/report.h"

#include "kernels/toolkit/include/npupool/type_sets.def"

enum {
    CORE_KIND_COUNT = 5,
};

/* By source type, result type and the bit number of the soc_core. */
static const int16_t CAST_MODES[NPU_OPAQUE][NPU_OPAQUE][CORE_KIND_COUNT] = {
#define NPU_CAST(source, result, ...) [NPU_##source][NPU_##result] = {__VA_ARGS__},
#include "kernels/toolkit/include/npupool/casts.def"
#undef NPU_CAST
};

static const char *const MODE_NAMES[] = {
    "CAST_NONE", "CAST_RINT", "CAST_FLOOR", "CAST_CEIL", "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",
};

void chip_rules_check_cast(const struct core *core, struct npu_site site,
                           const struct npu_vector_call *call)
{
    enum npu_dtype from = call->tensors[1]->dtype, to = call->tensors[0]->dtype;
    int modes = CAST_MODES[from][to][__builtin_ctz(core->soc->family->core)];
    unsigned mode = (unsigned)call->mode % G_N_ELEMENTS(MODE_NAMES);
    if (modes == 0 || modes >> mode & 1)
        return;
    REPORT(
        core, site, FINDING_COMPILE, SEVERITY_WARNING,
        "%s has no %s for a Cast from %s to %s, and a card may leave the result unwritten. Use %s.",
        "%1$s 上从 %3$s 到 %4$s 的 Cast 不支持 %2$s，在卡上可能不会写入结果。请改用 %5$s。",
        core->soc->name, MODE_NAMES[mode], dtype_traits(from)->kernel_name,
        dtype_traits(to)->kernel_name, MODE_NAMES[__builtin_ctz(modes)]);
}

static const struct {
    const char *name;
    int types[CORE_KIND_COUNT];
} ROUTINES[] = {
#define NPU_ROUTINE(name, ...) {#name, {__VA_ARGS__}},
#include "kernels/toolkit/include/npupool/routines.def"
#undef NPU_ROUTINE
};

const char *chip_rules_routine_name(enum npu_routine routine)
{
    return ROUTINES[routine].name;
}

void chip_rules_check_routine(const struct core *core, struct npu_site site,
                              enum npu_routine routine, enum npu_dtype dtype)
{
    if (ROUTINES[routine].types[__builtin_ctz(core->soc->family->core)] >> dtype & 1)
        return;
    REPORT(core, site, FINDING_COMPILE, SEVERITY_WARNING,
           "The API reference does not list %s of %s for %s, so a card's compiler may refuse it.",
           "API 参考文档未列出 %3$s 支持 %2$s 类型的 %1$s，卡上的编译器可能会拒绝它。",
           ROUTINES[routine].name, dtype_traits(dtype)->kernel_name, core->soc->name);
}
