/* Cast between element types. */
#include <math.h>

#include "common/float16.h"
#include "kernels/model/execute/lanes.h"
#include "kernels/model/execute/rounding.h"

/* Keeps the last bit set if any were lost, so that rounding once more is still correct. */
static double to_double_keeping_inexactness(wide_integer value)
{
    wide_integer magnitude = value < 0 ? -value : value;
    if (magnitude >> 53)
        magnitude = (magnitude | ((magnitude & 0x7ff) + 0x7ff)) >> 11 << 11;
    return value < 0 ? -(double)magnitude : (double)magnitude;
}

static void load_doubles(double *values, const struct chunk *chunk,
                         const struct instruction *instruction)
{
    if (elements_are_floats(instruction->operands[1].tensor.dtype)) {
        float floats[CHUNK_LANES];
        chunk_load_floats(floats, chunk, instruction, 1);
        for (size_t i = 0; i < chunk->length; i++)
            values[i] = floats[i];
    } else {
        wide_integer integers[CHUNK_LANES];
        chunk_load_integers(integers, chunk, instruction, 1);
        for (size_t i = 0; i < chunk->length; i++)
            values[i] = to_double_keeping_inexactness(integers[i]);
    }
}

static void cast_to_floats(float *results, const struct core *core, const struct chunk *chunk,
                           const struct instruction *instruction)
{
    enum npu_dtype to = instruction->operands[0].tensor.dtype;
    enum npu_dtype from = instruction->operands[1].tensor.dtype;
    enum npu_round_mode mode = instruction->mode;
    if (from != to && elements_are_floats(from) && mode <= NPU_ROUND_RINT) {
        chunk_load_floats(results, chunk, instruction, 1);
        return;
    }
    double values[CHUNK_LANES];
    load_doubles(values, chunk, instruction);
    for (size_t i = 0; i < chunk->length; i++) {
        if (from == to) /* Adding zero drops the sign of -0, as the hardware does. */
            results[i] = (float)round_to_integer(values[i], mode) + 0.0F;
        else if (from == NPU_INT32 && to == NPU_FLOAT16)
            results[i] = round_to_float_type(values[i] * core->registers.dequantize_scale, to,
                                             NPU_ROUND_RINT);
        else
            results[i] = round_to_float_type(values[i], to, mode);
    }
}

static void cast_to_integers(wide_integer *results, const struct chunk *chunk,
                             const struct instruction *instruction)
{
    if (!elements_are_floats(instruction->operands[1].tensor.dtype)) {
        chunk_load_integers(results, chunk, instruction, 1);
        return;
    }
    float values[CHUNK_LANES];
    chunk_load_floats(values, chunk, instruction, 1);
    for (size_t i = 0; i < chunk->length; i++)
        results[i] = elements_integer_from(round_to_integer(values[i], instruction->mode));
}

/* Between half and int4b_t, the only such conversions that reach here. */
static void cast_nibbles(const struct instruction *instruction)
{
    const struct operand *to = &instruction->operands[0], *from = &instruction->operands[1];
    for (struct span span = {0}; span_next(&span, instruction->operands, 2);) {
        for (uint64_t lane = span.lane; lane < span.lane + span.length; lane++) {
            uint8_t *result = operand_address(to, span.row, lane);
            const uint8_t *source = operand_address(from, span.row, lane);
            if (from->tensor.element_bits == 4) {
                *(uint16_t *)result = float16_from_float(nibble_load(source, lane % 2));
                continue;
            }
            wide_integer value = elements_integer_from(
                round_to_integer(float16_to_float(*(const uint16_t *)source), instruction->mode));
            nibble_store(result, lane % 2, (int)CLAMP(value, -8, 7));
        }
    }
}

void execute_cast(struct core *core, const struct instruction *instruction)
{
    const struct operand *destination = &instruction->operands[0];
    if (destination->tensor.element_bits == 4 || destination[1].tensor.element_bits == 4) {
        cast_nibbles(instruction);
        return;
    }
    enum npu_dtype dtype = destination->tensor.dtype;
    for (struct chunk chunk = {0}; chunk_next(&chunk, instruction);) {
        uint8_t *memory = chunk_address(&chunk, destination);
        if (elements_are_floats(dtype)) {
            float results[CHUNK_LANES];
            cast_to_floats(results, core, &chunk, instruction);
            elements_store_floats(memory, dtype, results, chunk.length, core->registers.saturates);
        } else {
            wide_integer results[CHUNK_LANES];
            cast_to_integers(results, &chunk, instruction);
            elements_store_integers(memory, dtype, results, chunk.length, true);
        }
    }
}
