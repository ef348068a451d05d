#include "kernels/model/launch/issue.h"

#include "kernels/model/check/check.h"
#include "kernels/model/execute/execute.h"
#include "kernels/model/threads/backlog.h"
#include "kernels/model/time/timing.h"

void instruction_perform(struct core *core, const struct instruction *instruction)
{
    bool computes = instruction->operand_count > 0;
    if (computes && !backlog_is_empty() && !backlog_can_take(instruction->operation))
        backlog_settle();
    core->instruction = instruction;
    struct inspection inspection = check_issue(core, instruction);
    if (computes && !backlog_takes(core, instruction, inspection))
        instruction_execute(core, instruction, inspection);
    core->instruction = NULL;
}

void instruction_issue(struct core *core, const struct instruction *instruction)
{
    instruction_perform(core, instruction);
    timing_issue(core, instruction);
}

void instruction_check(struct core *core, const struct instruction *instruction)
{
    core->instruction = instruction;
    check_issue(core, instruction);
    core->instruction = NULL;
}

void instruction_overwrite(struct core *core, struct npu_site site, const char *call,
                           const struct npu_tensor *space, uint64_t bytes)
{
    struct npu_tensor place = {space->address, space->buffer, space->memory, NPU_UINT8, 8, 0};
    struct instruction instruction = {NPU_OP_Overwrite,
                                      NPU_PIPE_V,
                                      site,
                                      {operand_of_elements(&place, ACCESS_WRITE, bytes)},
                                      .operand_count = 1,
                                      .routine = call};
    instruction.operands[0].alignment = 1;
    if (bytes > 0 && core->is_vector)
        instruction_check(core, &instruction);
}

G_GNUC_NO_INLINE static void check_in_full(struct core *core, const struct element_access *access)
{
    unsigned kind = (access->operation != NPU_OP_SetValue ? ACCESS_READ : 0) |
                    (access->operation != NPU_OP_GetValue ? ACCESS_WRITE : 0);
    struct npu_tensor element = *access->tensor;
    element.address = access->element.start;
    element.element_bits = (access->element.end - access->element.start) * 8;
    struct instruction instruction = {
        access->operation,  NPU_PIPE_S,
        access->site,       .operands = {operand_of_elements(&element, kind, 1)},
        .operand_count = 1, .route = access->route};
    instruction.operands[0].alignment = 1;
    instruction_check(core, &instruction);
}

void instruction_issue_access(struct core *core, const struct element_access *access)
{
    backlog_await(core, access->tensor->memory, access->element.start);
    if (G_UNLIKELY(!check_admits(core, access)))
        check_in_full(core, access);
    if (G_UNLIKELY(!timing_tallies(core, access)))
        timing_access(core, access);
}

bool instruction_repeats_access(const struct core *core, const struct element_access *access)
{
    return backlog_is_empty() && check_admits_at_once(core, access) && timing_tallies(core, access);
}

/* As instructions, so that they come after what that block has left to execute. */
void instruction_wipe_memories(struct core *core)
{
    for (enum npu_memory memory = NPU_UB; memory < NPU_MEMORY_COUNT; memory++) {
        const struct local_memory *local = &core->memories[memory];
        struct npu_tensor bytes = {local->base, 0, memory, NPU_UINT8, 8, 0};
        struct instruction fill = {
            NPU_OP_Overwrite,
            .operands = {operand_of_elements(&bytes, ACCESS_WRITE, local->prepared)},
            .operand_count = 1};
        if (local->prepared > 0 && !backlog_takes(core, &fill, (struct inspection){0}))
            execute_spoil(core, &fill);
    }
}
