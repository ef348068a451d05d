/* LoadData and its kin, which bring matrices to the cube unit. A vector core skips them. */
#include <string.h>

#include "kernels/model/api/cube.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/scheduler.h"

struct npu_cube_settings *npu_cube_registers(void)
{
    return &scheduler_core()->registers.cube;
}

static void issue_load(struct instruction *instruction)
{
    struct core *core = scheduler_core();
    for (size_t i = 0; i < instruction->operand_count; i++) {
        struct operand *operand = &instruction->operands[i];
        if (operand->tensor.memory == NPU_L0A || operand->tensor.memory == NPU_L0B)
            operand->alignment = FRACTAL_BYTES;
    }
    bool fills_l1 = instruction->operands[0].tensor.memory == NPU_L1;
    bool reads_global =
        instruction->operand_count > 1 && instruction->operands[1].tensor.memory == NPU_GLOBAL;
    instruction->pipe = fills_l1 || reads_global ? NPU_PIPE_MTE2 : NPU_PIPE_MTE1;
    if (core->is_cube)
        instruction_issue(core, instruction);
}

static struct operand fractals(const struct npu_tensor *tensor, unsigned access, uint32_t count,
                               int64_t start, int64_t stride, uint32_t length)
{
    struct operand operand = operand_of_rows(
        tensor, access, count, (uint64_t)length * FRACTAL_ROWS * fractal_width(tensor),
        stride * FRACTAL_BYTES);
    operand.tensor.address += start * FRACTAL_BYTES;
    return operand;
}

void cube_load_fractals(struct npu_site site, const struct npu_tensor *destination,
                        const struct npu_tensor *source, struct npu_fractal_run run,
                        uint32_t length)
{
    issue_load(&(struct instruction){
        NPU_OP_LoadData, .site = site, .operand_count = 2,
        .operands = {fractals(destination, ACCESS_WRITE, run.count, run.destination_start,
                              run.destination_stride, length),
                     fractals(source, ACCESS_READ, run.count, run.source_start, run.source_stride,
                              length)}});
}

static void load_nibble_squares(struct npu_site site, const struct npu_tensor *destination,
                                const struct npu_tensor *source, struct npu_fractal_run run,
                                int64_t destination_second)
{
    uint32_t tall = fractal_width(source) / FRACTAL_ROWS;
    for (int64_t square = 0; square < run.count; square++)
        issue_load(&(struct instruction){
            NPU_OP_LoadDataWithTranspose, .site = site, .operand_count = 2,
            .operands = {fractals(destination, ACCESS_WRITE, tall,
                                  run.destination_start + square * run.destination_stride,
                                  destination_second, 1),
                         fractals(source, ACCESS_READ, tall,
                                  run.source_start + square * run.source_stride, 1, 1)}});
}

void cube_load_squares(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, struct npu_fractal_run run,
                       int64_t source_second, int64_t destination_second)
{
    if (source->element_bits == 4) {
        load_nibble_squares(site, destination, source, run, destination_second);
        return;
    }
    struct instruction instruction = {NPU_OP_LoadDataWithTranspose, .site = site};
    for (int second = 0; second <= (source->element_bits != 16); second++) {
        instruction.operands[instruction.operand_count++] = fractals(
            destination, ACCESS_WRITE, run.count,
            run.destination_start + second * destination_second, run.destination_stride, 1);
        instruction.operands[instruction.operand_count++] =
            fractals(source, ACCESS_READ, run.count, run.source_start + second * source_second,
                     run.source_stride, 1);
    }
    issue_load(&instruction);
}

void cube_load_window(struct npu_site site, const struct npu_tensor *destination,
                      const struct npu_tensor *source, const struct npu_fractal_window *window)
{
    int64_t across = window->source_stride, onward = window->destination_stride;
    int64_t start = window->first_strip * across + window->first_row;
    if (!window->transposes) {
        cube_load_fractals(site, destination, source,
                           (struct npu_fractal_run){window->strips, start, across, 0, onward},
                           window->rows);
        return;
    }
    if (source->element_bits == 4)
        npu_report_unsupported("LoadData2DParamsV2 that transposes int4b_t");
    /* A square is two fractals tall for one-byte types, and two wide for four-byte ones. */
    int tall = source->element_bits == 8 ? 2 : 1, wide = source->element_bits == 32 ? 2 : 1;
    for (uint32_t row = 0; row < window->rows; row += tall) {
        struct npu_fractal_run run = {window->strips / wide, start + row, across * wide,
                                      row / tall * wide * onward, tall};
        cube_load_squares(site, destination, source, run, wide == 2 ? across : 1,
                          wide == 2 ? onward : 1);
    }
}

void cube_load_image(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_image_call *call)
{
    const struct core *core = scheduler_core();
    const struct npu_cube_settings *settings = &core->registers.cube;
    uint64_t width = fractal_width(source);
    if (source->element_bits == 4)
        npu_report_unsupported("LoadData of an image of int4b_t");
    if (call->channels % width != 0)
        npu_report_unsupported("LoadData of an image whose channels do not fill whole blocks");
    uint64_t pixels = (uint64_t)call->image.height * call->image.width;
    if (pixels * call->channels * call->across.size * call->down.size * call->rows *
            call->columns ==
        0)
        return;

    struct npu_image_call part = *call;
    part.transposes |= destination->memory == NPU_L0B;
    uint64_t elements = fractal_image_layout(core, &part, destination).elements;
    uint64_t read = pixels * call->channels;
    if (settings->image_boundary_bytes)
        read = MIN(read, settings->image_boundary_bytes * 8 / source->element_bits);
    for (uint32_t repeat = 0; repeat < settings->image_repeats; repeat++) {
        struct npu_tensor place = tensor_advanced(destination, repeat * elements);
        issue_load(
            &(struct instruction){NPU_OP_Load3D, .site = site, .operand_count = 2, .image = &part,
                                  .operands = {operand_of_elements(&place, ACCESS_WRITE, elements),
                                               operand_of_elements(source, ACCESS_READ, read)}});
        if (settings->image_repeats_across)
            part.first_column += settings->image_repeat_stride * width;
        else
            part.first_row += settings->image_repeat_stride * FRACTAL_ROWS;
    }
}

void cube_fill(struct npu_site site, const struct npu_tensor *destination,
               const struct npu_copy_shape *shape, const void *value)
{
    int64_t unit = destination->memory == NPU_L1 ? BLOCK_BYTES : FRACTAL_BYTES;
    size_t size = tensor_element_bytes(destination);
    struct instruction instruction = {NPU_OP_InitConstValue, .site = site, .operand_count = 1,
                                      .has_scalar = true};
    instruction.operands[0] =
        operand_of_rows(destination, ACCESS_WRITE, shape->rows, shape->row_bytes * unit / size,
                        ((int64_t)shape->row_bytes + shape->destination_gap) * unit);
    memcpy(&instruction.scalar, value, size);
    issue_load(&instruction);
}

/* In bytes: of a row's length and of the gaps on each side. */
struct copy_units {
    int64_t length, source_gap, destination_gap;
};

static struct copy_units units_of(const struct core *core, const struct npu_tensor *destination,
                                  const struct npu_tensor *source, enum npu_copy_unit unit)
{
    int64_t fractal_row = FRACTAL_ROWS * (int64_t)tensor_element_bytes(source);
    int64_t fractal = FRACTAL_ROWS * fractal_row;
    int64_t length = unit == NPU_UNIT_FRACTAL ? fractal : fractal_row;
    if (source->memory == NPU_L0C)
        return (struct copy_units){length, fractal, BLOCK_BYTES};
    if (destination->memory == NPU_L0C)
        return (struct copy_units){length, BLOCK_BYTES, fractal};
    length = BLOCK_BYTES;
    if (destination->memory == NPU_FIXPIPE_TABLE)
        length *= 4;
    else if (destination->memory == NPU_BIAS_TABLE && core->soc->family->core != SOC_CORE_950)
        length *= 2;
    return (struct copy_units){length, BLOCK_BYTES, length};
}

void cube_copy_blocks(struct npu_site site, const struct npu_tensor *destination,
                      const struct npu_tensor *source, const struct npu_copy_shape *shape,
                      enum npu_copy_unit unit)
{
    struct core *core = scheduler_core();
    struct copy_units units = units_of(core, destination, source, unit);
    struct npu_copy_shape bytes = {shape->rows, shape->row_bytes * units.length,
                                   shape->source_gap * units.source_gap,
                                   shape->destination_gap * units.destination_gap};
    if (destination->dtype == source->dtype) {
        npu_copy_rows(site, destination, source, &bytes);
        return;
    }
    bool to_bias = destination->memory == NPU_BIAS_TABLE;
    if (!to_bias && source->memory != NPU_L0C)
        npu_report_unsupported("DataCopy between tensors of different types");
    uint64_t length = bytes.row_bytes / tensor_element_bytes(source);
    int64_t written = (int64_t)(length * tensor_element_bytes(destination));
    if (core->is_cube)
        instruction_issue(
            core, &(struct instruction){
                      NPU_OP_Cast, to_bias ? NPU_PIPE_MTE1 : NPU_PIPE_V, site, .operand_count = 2,
                      .operands = {operand_of_rows(destination, ACCESS_WRITE, bytes.rows, length,
                                                   written + bytes.destination_gap),
                                   operand_of_rows(source, ACCESS_READ, bytes.rows, length,
                                                   (int64_t)bytes.row_bytes + bytes.source_gap)}});
}
