/* Mmad, and Fixpipe, which takes its result out. A vector core skips them. */
#include "kernels/model/api/cube.h"
#include "kernels/model/api/sync.h"
#include "kernels/model/execute/blas.h"
#include "kernels/model/launch/issue.h"
#include "kernels/model/machine/fractal.h"
#include "kernels/model/machine/scheduler.h"

static struct operand aligned_elements(const struct npu_tensor *tensor, unsigned access,
                                       uint64_t count, unsigned alignment)
{
    struct operand operand = operand_of_elements(tensor, access, count);
    operand.alignment = alignment;
    return operand;
}

void cube_multiply(struct npu_site site, const struct npu_tensor *result,
                   const struct npu_tensor *left, const struct npu_tensor *right,
                   const struct npu_tensor *bias, const struct npu_product *product)
{
    struct core *core = scheduler_core();
    if (!core->is_cube || product->m == 0 || product->n == 0 || product->k == 0)
        return;
    blas_load();
    if (product->waits_for_drain)
        sync_imply_flag(core, site, NPU_PIPE_FIX, NPU_PIPE_M);

    struct product_layouts layouts = fractal_product_layouts(core, product, fractal_width(left));
    unsigned access = ACCESS_WRITE | (product->start == NPU_START_AT_RESULT ? ACCESS_READ : 0);
    struct instruction instruction = {
        NPU_OP_Mmad,
        NPU_PIPE_M,
        site,
        .operand_count = 3,
        .product = *product,
        .operands = {aligned_elements(result, access, layouts.result.elements, FRACTAL_BYTES),
                     aligned_elements(left, ACCESS_READ, layouts.left.elements, FRACTAL_BYTES),
                     aligned_elements(right, ACCESS_READ, layouts.right.elements, FRACTAL_BYTES)}};
    if (product->start == NPU_START_AT_BIAS) {
        struct npu_tensor table = *result;
        table.memory = NPU_BIAS_TABLE;
        table.buffer = bias ? bias->buffer : 0;
        table.address = bias ? bias->address : core->memories[NPU_BIAS_TABLE].base;
        instruction.operands[instruction.operand_count++] =
            aligned_elements(&table, ACCESS_READ, product->n, 2 * BLOCK_BYTES);
    }
    instruction_issue(core, &instruction);
}

static struct operand drained_operand(const struct npu_tensor *destination, unsigned access,
                                      const struct npu_drain_shape *drain)
{
    int64_t stride = (int64_t)(drain->stride * tensor_element_bytes(destination));
    if (drain->layout == NPU_DRAIN_ROWS)
        return operand_of_rows(destination, access, drain->rows, drain->columns, stride);
    uint64_t width = fractal_drained_width(drain, destination);
    return operand_of_rows(destination, access, divide_up(drain->columns, width),
                           drain->rows * width, stride);
}

void cube_drain(struct npu_site site, const struct npu_tensor *destination,
                const struct npu_tensor *source, const struct npu_drain_shape *drain)
{
    struct core *core = scheduler_core();
    if (!core->is_cube || drain->rows == 0 || drain->columns == 0)
        return;
    if (destination->memory == NPU_UB && !core->is_vector)
        npu_report_unsupported("Fixpipe to the unified buffer");
    if (drain->waits_for_product)
        sync_imply_flag(core, site, NPU_PIPE_M, NPU_PIPE_FIX);

    bool is_atomic =
        destination->memory == NPU_GLOBAL && core->registers.atomic_operation != NPU_OP_DataCopy;
    int64_t strip_bytes =
        (int64_t)(drain->source_rows * tensor_element_bytes(source)) * FRACTAL_ROWS;
    for (uint64_t matrix = 0; matrix < drain->matrices; matrix++) {
        struct npu_tensor to = tensor_advanced(destination, matrix * drain->matrix_stride);
        struct npu_tensor from = tensor_advanced(source, matrix * drain->source_matrix_stride);
        struct instruction instruction = {
            NPU_OP_Fixpipe,
            NPU_PIPE_FIX,
            site,
            .operand_count = 2,
            .drain = *drain,
            .operands = {drained_operand(&to, ACCESS_WRITE | (is_atomic ? ACCESS_READ : 0), drain),
                         operand_of_rows(&from, ACCESS_READ,
                                         divide_up(drain->columns, FRACTAL_ROWS),
                                         (uint64_t)drain->rows * FRACTAL_ROWS, strip_bytes)}};
        if (drain->scaling == NPU_SCALE_COLUMNS)
            instruction.operands[instruction.operand_count++] =
                operand_of_elements(drain->quantizations, ACCESS_READ, drain->columns);
        instruction_issue(core, &instruction);
    }
}
