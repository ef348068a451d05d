/* Computes what an instruction writes. operations.def names the executor of each operation. */
#ifndef MODEL_EXECUTE_EXECUTE_H
#define MODEL_EXECUTE_EXECUTE_H

#include "kernels/model/machine/core.h"

#define NPU_OPERATION(name, executor, ...)                                                         \
    void execute_##executor(struct core *core, const struct instruction *instruction);
#include "kernels/interface/npupool/operations.def"
#undef NPU_OPERATION

/* Computes, at once, and then inspects if that was asked for. */
void instruction_execute(struct core *core, const struct instruction *instruction,
                         struct inspection inspection);

#endif
