#include "kernels/model/execute/execute.h"

static void (*const EXECUTORS[NPU_OPERATION_COUNT])(struct core *, const struct instruction *) = {
#define NPU_OPERATION(name, executor, ...) execute_##executor,
#include "kernels/interface/npupool/operations.def"
#undef NPU_OPERATION
};

void execute_nothing(struct core *core, const struct instruction *instruction)
{
    (void)core;
    (void)instruction;
}

void instruction_execute(struct core *core, const struct instruction *instruction,
                         struct inspection inspection)
{
    EXECUTORS[instruction->operation](core, instruction);
    if (inspection.inspect)
        inspection.inspect(core, instruction, inspection.turn);
}
