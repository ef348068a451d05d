#include "kernels/model/check/leftovers.h"

#include "kernels/model/constraints/constraint.h"

static void check_modes(struct core *core)
{
    const struct usage *usage = &core->usage;
    const struct registers *registers = &core->registers;
    struct call counting = {core, usage->counting_site, "SetMaskCount"};
    struct call masking = {core, usage->mask_site, "SetVectorMask"};
    struct call storing = {core, usage->atomic_site, "DataCopy"};
    bool is_full = (registers->mask[0] & registers->mask[1]) == UINT64_MAX;
    if (core->is_vector && registers->mask_counts)
        REQUIRE(&counting, MASK_LEFT_COUNTING, !counting.site.file, 0);
    else if (core->is_vector)
        REQUIRE(&masking, MASK_LEFT_SET, !masking.site.file || is_full, 0);
    REQUIRE(&storing, ATOMIC_LEFT_ON,
            !storing.site.file || registers->atomic_operation == NPU_OP_DataCopy, 0);
}

void leftovers_check(struct core *core)
{
    check_modes(core);
    struct call turn = {core, core->usage.turn_site, "NotifyNextBlock"};
    REQUIRE(&turn, TURNS_PAIRED, core->usage.open_turns == 0, 0);
    struct call signal = {core, core->received_site, "CrossCoreSetFlag"};
    for (size_t id = 0; signal.site.file && id < G_N_ELEMENTS(core->received_flags); id++)
        REQUIRE(&signal, CORE_FLAG_LEFT, g_queue_is_empty(&core->received_flags[id]), (int64_t)id);
}
