#include "kernels/model/machine/instruction.h"

const struct operation OPERATIONS[NPU_OPERATION_COUNT] = {
#define NPU_OPERATION(name, executor, flow, ...) {#name, FLOW_##flow},
#include "kernels/interface/npupool/operations.def"
#undef NPU_OPERATION
};
