#include "kernels/model/instruction.h"

#include "kernels/model/check/check.h"
#include "kernels/model/core.h"
#include "kernels/model/time/timing.h"

const struct operation OPERATIONS[NPU_OPERATION_COUNT] = {
#define NPU_OPERATION(name, executor, flow, ...) {#name, execute_##executor, FLOW_##flow},
#include "kernels/toolkit/include/npupool/operations.def"
#undef NPU_OPERATION
};

void execute_nothing(struct core *core, const struct instruction *instruction)
{
    (void)core;
    (void)instruction;
}

void instruction_issue(struct core *core, const struct instruction *instruction)
{
    core->instruction = instruction;
    check_before(core, instruction);
    OPERATIONS[instruction->operation].execute(core, instruction);
    check_after();
    core->instruction = NULL;
    timing_issue(core, instruction);
}
