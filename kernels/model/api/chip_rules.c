#include "kernels/model/api/chip_rules.h"

#include "common/dtype.h"
#include "kernels/model/machine/report.h"

#include "kernels/interface/npupool/type_sets.def"

enum {
    CORE_KIND_COUNT = 5,
};

static const struct {
    const char *name;
    int types[CORE_KIND_COUNT];
} ROUTINES[] = {
#define NPU_ROUTINE(name, ...) {#name, {__VA_ARGS__}},
#include "kernels/interface/npupool/routines.def"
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
