#include "kernels/model/check/check.h"

#include "kernels/model/check/bounds.h"
#include "kernels/model/check/data_cache.h"
#include "kernels/model/check/flags.h"
#include "kernels/model/check/flow.h"
#include "kernels/model/check/hazards.h"
#include "kernels/model/check/leftovers.h"
#include "kernels/model/check/outputs.h"
#include "kernels/model/check/overlaps.h"
#include "kernels/model/check/permits.h"
#include "kernels/model/check/precision.h"
#include "kernels/model/check/races.h"
#include "kernels/model/check/scalars.h"
#include "kernels/model/check/state.h"

/* Launches run one at a time. */
static GPtrArray *core_states;

static void free_core_state(void *pointer)
{
    struct core_checks *checks = pointer;
    for (size_t i = 0; i < NPU_MEMORY_COUNT; i++)
        range_map_clear(&checks->contents[i]);
    flags_free(checks->flags);
    hazards_free(checks->hazards);
    g_free(checks->data_cache);
    g_free(checks->views);
    g_free(checks);
}

void check_begin_launch(const struct npu_launch *launch)
{
    core_states = g_ptr_array_new_with_free_func(free_core_state);
    tensors_begin_launch(launch);
    order_begin_launch();
    races_begin_launch();
    scalars_begin_launch();
}

void check_end_launch(bool completed)
{
    permits_revoke(false);
    precision_end_launch();
    if (completed)
        outputs_judge();
    origins_forget();
    tensors_end_launch();
    g_clear_pointer(&core_states, g_ptr_array_unref);
}

void check_begin_block(struct core *core)
{
    if (!core->checks) {
        g_assert(core->index < CORE_LIMIT);
        core->checks = g_new0(struct core_checks, 1);
        core->checks->flags = flags_new();
        core->checks->hazards = hazards_new();
        g_ptr_array_add(core_states, core->checks);
        for (guint i = 0; i < tensors_all()->len && core_is_confined(core); i++)
            core->is_poisoned |= ((struct global_tensor *)tensors_all()->pdata[i])->is_poisoned;
    }
    /* The last block wrote its cache back as it ended, too late for any other core. */
    data_cache_flush(core);
    for (size_t i = NPU_UB; i < NPU_MEMORY_COUNT; i++) {
        const struct local_memory *memory = &core->memories[i];
        range_map_clear(&core->checks->contents[i]);
        core->checks->contents[i].covered =
            (struct range){memory->base, memory->base + memory->size};
    }
}

/* A store is made after it is checked, so what it stored shows only at the next check. */
static void settle_store(void)
{
    races_settle_store();
    scalars_settle_store();
}

void check_end_block(struct core *core)
{
    settle_store();
    permits_revoke(true);
    flags_end_block(core);
    leftovers_check(core);
}

static void locate(struct footprint *footprint, const struct core *core,
                   const struct operand *operand)
{
    struct range extent = operand_extent(operand);
    *footprint = (struct footprint){.operand = operand,
                                    .extent = extent,
                                    .bounds = extent,
                                    .is_dense = operand_is_dense(operand)};
    if (operand->tensor.memory == NPU_GLOBAL) {
        footprint->tensor = tensors_find(operand->tensor.address);
        if (footprint->tensor)
            footprint->bounds = footprint->tensor->range;
        return;
    }
    footprint->buffer = core_buffer(core, operand->tensor.buffer);
    if (footprint->buffer) {
        uint8_t *start = core->memories[footprint->buffer->memory].base + footprint->buffer->offset;
        footprint->bounds =
            (struct range){start, start + round_up_to_block(footprint->buffer->size)};
    }
}

bool check_admits_at_once(const struct core *core, const struct element_access *access)
{
    return permits_admit_at_once(core, access);
}

bool check_admits(struct core *core, const struct element_access *access)
{
    settle_store();
    return access->route != ROUTE_UNCACHED && permits_admit(core, access);
}

bool check_trusts(const struct core *core, struct npu_tensor element)
{
    permits_revoke(true);
    struct piece piece = {0};
    range_map_next(&core->checks->contents[element.memory],
                   (struct range){element.address, element.address + 1}, &piece);
    return piece.value == CONTENT_SOUND;
}

/* Out of line, so that flags pay for none of its registers. */
G_GNUC_NO_INLINE static struct inspection check_operands(struct core *core,
                                                         const struct instruction *instruction)
{
    struct step step;
    step.core = core;
    step.instruction = instruction;
    step.count = instruction->operand_count;
    for (size_t i = 0; i < step.count; i++)
        locate(&step.footprints[i], core, &instruction->operands[i]);
    bounds_check(&step);
    overlaps_check(&step);
    data_cache_check(&step);
    hazards_check(&step);
    flow_read(&step);
    races_check(&step);
    bool is_sound = flow_write(&step);
    if (scalars_hold_doubt())
        permits_revoke(true);
    else
        permits_grant(&step);
    return precision_check(&step, is_sound);
}

struct inspection check_issue(struct core *core, const struct instruction *instruction)
{
    settle_store();
    permits_follow(core, instruction);
    order_follow(core, instruction);
    if (instruction->operand_count > 0)
        return check_operands(core, instruction);
    if (instruction->operation == NPU_OP_DataCacheCleanAndInvalid)
        data_cache_flush(core);
    if (instruction->operation == NPU_OP_DumpTensor)
        scalars_follow_print(core);
    flags_follow(core, instruction);
    return (struct inspection){0};
}
