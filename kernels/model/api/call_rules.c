/* Reports what the headers find. A core that skips a call has no rules for it. */
#include "kernels/interface/npupool/call_rules.h"

#include "kernels/model/api/handles.h"

enum unit {
    UNIT_VECTOR,
    UNIT_CUBE,
    UNIT_EITHER,
};

static const struct {
    enum constraint constraint;
    const char *call;
    enum unit unit;
} CALL_RULES[NPU_CALL_RULE_COUNT] = {
#define NPU_CALL_RULE(id, call, unit) {CONSTRAINT_##id, call, UNIT_##unit},
#include "kernels/interface/npupool/call_rules.def"
#undef NPU_CALL_RULE
};

void npu_report_breach(struct npu_site site, const struct npu_breach *breach)
{
    struct call call = call_within(site, "AscendC");
    handles_require(&call, (unsigned)breach->rule < NPU_CALL_RULE_COUNT);
    enum unit unit = CALL_RULES[breach->rule].unit;
    call.name = CALL_RULES[breach->rule].call;
    const int64_t *numbers = breach->numbers;
    if (unit == UNIT_EITHER || (unit == UNIT_CUBE ? call.core->is_cube : call.core->is_vector))
        constraint_report(&call, CALL_RULES[breach->rule].constraint,
                          (struct constraint_numbers){{numbers[0], numbers[1], numbers[2]}});
}
