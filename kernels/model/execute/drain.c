/* Fixpipe: takes a result out of L0C, through ReLU, scaling and a change of type and layout. */
#include <math.h>
#include <string.h>

#include "common/float16.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/execute/execute.h"
#include "kernels/model/machine/fractal.h"

/* The fields of a packed quantization parameter. The scale keeps 10 bits of its fraction. */
union quantization {
    uint64_t bits;
    struct {
        uint64_t : 13, scale : 19, shift_less_one : 4, shifts : 1;
        int64_t offset : 9;
    };
};

static float quantize(float value, union quantization parameter,
                      const struct instruction *instruction)
{
    if (parameter.shifts && instruction->operands[1].tensor.dtype == NPU_INT32)
        value =
            CLAMP(floorf(ldexpf(value, -1 - (int)parameter.shift_less_one)), INT16_MIN, INT16_MAX);
    value *= float_from_bits((uint32_t)parameter.scale << 13);
    if (elements_are_floats(instruction->operands[0].tensor.dtype))
        return value;
    return CLAMP(nearbyintf(value), -256, 255) + (float)parameter.offset;
}

static float combine(enum npu_operation atomic, float old, float value)
{
    return atomic == NPU_OP_SetAtomicAdd   ? old + value
           : atomic == NPU_OP_SetAtomicMax ? fmaxf(old, value)
                                           : fminf(old, value);
}

/* int32 stays int32, since a float cannot hold all its values. */
static void drain_integers(const struct core *core, const struct instruction *instruction,
                           int32_t *to, const int32_t *from, size_t count)
{
    enum npu_operation atomic = core->registers.atomic_operation;
    for (size_t i = 0; i < count; i++) {
        int32_t value = instruction->drain.relu ? MAX(from[i], 0) : from[i];
        if (!(instruction->operands[0].access & ACCESS_READ))
            to[i] = value;
        else if (atomic == NPU_OP_SetAtomicAdd)
            to[i] = (int32_t)((uint32_t)to[i] + (uint32_t)value);
        else
            to[i] = atomic == NPU_OP_SetAtomicMax ? MAX(to[i], value) : MIN(to[i], value);
    }
}

static void drain_floats(const struct core *core, const struct instruction *instruction,
                         uint8_t *to, const uint8_t *from, size_t column, size_t count)
{
    const struct npu_drain_shape *drain = &instruction->drain;
    enum npu_dtype dtype = instruction->operands[0].tensor.dtype;
    float values[FRACTAL_ROWS], old[FRACTAL_ROWS];
    elements_load_floats(values, from, instruction->operands[1].tensor.dtype, count);
    for (size_t i = 0; drain->relu && i < count; i++)
        values[i] = values[i] <= 0 ? 0 : values[i];
    for (size_t i = 0; drain->scaling != NPU_SCALE_NONE && i < count; i++) {
        uint64_t bits =
            drain->scaling == NPU_SCALE_ALL
                ? drain->quantization
                : ((const uint64_t *)instruction->operands[2].tensor.address)[column + i];
        values[i] = quantize(values[i], (union quantization){bits}, instruction);
    }
    if (instruction->operands[0].access & ACCESS_READ) {
        elements_load_floats(old, to, dtype, count);
        for (size_t i = 0; i < count; i++)
            values[i] = combine(core->registers.atomic_operation, old[i], values[i]);
    }
    for (size_t i = 0; i < count; i++)
        values[i] = elements_one_nan(values[i]);
    elements_store_floats(to, dtype, values, count, core->registers.saturates);
}

void execute_drain_product(struct core *core, const struct instruction *instruction)
{
    const struct npu_drain_shape *drain = &instruction->drain;
    const struct operand *destination = &instruction->operands[0],
                         *source = &instruction->operands[1];
    size_t width = fractal_drained_width(drain, &destination->tensor),
           step = MIN(width, FRACTAL_ROWS);
    for (size_t row = 0; row < drain->rows; row++) {
        for (size_t column = 0; column < drain->columns; column += step) {
            size_t count = MIN(step, drain->columns - column);
            uint8_t *from = operand_address(source, column / FRACTAL_ROWS,
                                            row * FRACTAL_ROWS + column % FRACTAL_ROWS);
            uint8_t *to = fractal_drained_address(drain, destination, row, column);
            if (destination->tensor.dtype == NPU_INT32)
                drain_integers(core, instruction, (int32_t *)to, (const int32_t *)from, count);
            else
                drain_floats(core, instruction, to, from, column, count);
        }
    }
}
