/* DataCopy and DataCopyPad, and the registers that steer them. */
#include <string.h>

#include "common/dtype.h"
#include "kernels/model/scheduler.h"

void npu_set_pad_value(const void *value, size_t size)
{
    struct registers *registers = &scheduler_core()->registers;
    registers->has_pad_value = true;
    memcpy(&registers->pad_value, value, MIN(size, sizeof registers->pad_value));
}

void npu_set_atomic_operation(enum npu_operation operation)
{
    scheduler_core()->registers.atomic_operation = operation;
}

void npu_set_atomic_type(enum npu_dtype dtype)
{
    scheduler_core()->registers.atomic_dtype = dtype;
}

static enum npu_pipe copying_pipe(enum npu_memory destination, enum npu_memory source)
{
    if (source == NPU_GLOBAL)
        return NPU_PIPE_MTE2;
    if (destination == NPU_GLOBAL || (source == NPU_UB && destination == NPU_L1))
        return NPU_PIPE_MTE3;
    if (destination == NPU_FIXPIPE_TABLE)
        return NPU_PIPE_FIX;
    return source == NPU_L1 ? NPU_PIPE_MTE1 : NPU_PIPE_V;
}

/* A copy moves bytes, unless an atomic operation gives them a type. */
static struct operand copied_rows(struct npu_tensor tensor, unsigned access, enum npu_dtype unit,
                                  const struct npu_copy_shape *shape, int64_t gap)
{
    size_t unit_bytes = dtype_traits(unit)->size;
    tensor.dtype = unit;
    tensor.element_bits = unit_bytes * 8;
    return operand_of_rows(&tensor, access, shape->rows, shape->row_bytes / unit_bytes,
                           (int64_t)shape->row_bytes + gap);
}

static enum npu_dtype unit_of(const struct npu_tensor *tensor, uint64_t row_bytes)
{
    const struct dtype_traits *traits = dtype_traits(tensor->dtype);
    return traits && row_bytes % traits->size == 0 ? tensor->dtype : NPU_UINT8;
}

static struct instruction copy_instruction(const struct core *core, struct npu_site site,
                                           enum npu_operation operation,
                                           const struct npu_tensor *destination,
                                           const struct npu_tensor *source,
                                           const struct npu_copy_shape *shape)
{
    const struct registers *registers = &core->registers;
    bool is_atomic =
        destination->memory == NPU_GLOBAL && registers->atomic_operation != NPU_OP_DataCopy;
    enum npu_dtype unit = is_atomic ? registers->atomic_dtype : unit_of(source, shape->row_bytes);
    struct instruction instruction = {
        is_atomic ? registers->atomic_operation : operation,
        copying_pipe(destination->memory, source->memory),
        site,
        .operands = {copied_rows(*destination, ACCESS_WRITE, unit, shape, shape->destination_gap),
                     copied_rows(*source, ACCESS_READ, unit, shape, shape->source_gap)},
        .operand_count = 2,
    };
    if (is_atomic)
        instruction.operands[instruction.operand_count++] =
            copied_rows(*destination, ACCESS_READ, unit, shape, shape->destination_gap);
    return instruction;
}

/* Where cores are split, the unified buffer is the vector core's and the rest the cube core's. */
static void issue_copy(struct core *core, const struct instruction *instruction)
{
    bool uses_ub = instruction->operands[0].tensor.memory == NPU_UB ||
                   instruction->operands[1].tensor.memory == NPU_UB;
    if (uses_ub ? core->is_vector : core->is_cube || core->drives_cube)
        instruction_issue(core, instruction);
}

void npu_copy_rows(struct npu_site site, const struct npu_tensor *destination,
                   const struct npu_tensor *source, const struct npu_copy_shape *shape)
{
    struct core *core = scheduler_core();
    struct instruction instruction =
        copy_instruction(core, site, NPU_OP_DataCopy, destination, source, shape);
    issue_copy(core, &instruction);
}

void npu_copy_elements(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, uint32_t count)
{
    /* The hardware counts whole blocks, in 16 bits. */
    uint64_t bytes = (uint64_t)count * source->element_bits / 8;
    uint16_t blocks = bytes / BLOCK_BYTES;
    struct npu_copy_shape shape = {.rows = 1, .row_bytes = (uint64_t)blocks * BLOCK_BYTES};
    struct core *core = scheduler_core();
    struct instruction instruction =
        copy_instruction(core, site, NPU_OP_DataCopy, destination, source, &shape);
    instruction.dropped_bytes = bytes - shape.row_bytes;
    issue_copy(core, &instruction);
}

static void choose_filler(struct instruction *instruction, const struct registers *registers,
                          const struct npu_padding *padding, size_t element_bytes)
{
    instruction->padding.filler = PAD_WITH_SCALAR;
    if (padding->left == 0 && padding->right == 0)
        instruction->padding.filler = PAD_WITH_FIRST_ELEMENT;
    else if (padding->value)
        memcpy(&instruction->scalar, padding->value,
               MIN(element_bytes, sizeof instruction->scalar));
    else if (registers->has_pad_value)
        instruction->scalar = registers->pad_value;
    else
        instruction->padding.filler = PAD_WITH_GARBAGE;
}

void npu_copy_padded(struct npu_site site, const struct npu_tensor *destination,
                     const struct npu_tensor *source, const struct npu_copy_shape *shape,
                     const struct npu_padding *padding)
{
    struct core *core = scheduler_core();
    size_t element_bytes = MAX(tensor_element_bytes(source), 1);
    uint32_t before = padding ? padding->left * element_bytes : 0;
    uint64_t wanted = before + shape->row_bytes + (padding ? padding->right * element_bytes : 0);
    uint32_t excess = round_up_to_block(wanted) - shape->row_bytes;

    struct npu_copy_shape whole_blocks = *shape;
    *(padding ? &whole_blocks.destination_gap : &whole_blocks.source_gap) += excess;
    struct instruction instruction =
        copy_instruction(core, site, NPU_OP_DataCopyPad, destination, source, &whole_blocks);
    if (padding) {
        /* The first operand is the data alone. A third, of whole rows, covers the padding too. */
        struct operand *data = &instruction.operands[0];
        instruction.operands[instruction.operand_count++] = operand_of_rows(
            &data->tensor, ACCESS_WRITE, shape->rows,
            (shape->row_bytes + excess) / tensor_element_bytes(&data->tensor), data->row_stride);
        data->tensor.address += before;
        data->alignment = 1;
        instruction.padding.before = before;
        instruction.padding.after = excess - before;
        choose_filler(&instruction, &core->registers, padding, element_bytes);
    }
    issue_copy(core, &instruction);
}
