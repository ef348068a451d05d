/* DataCopy and DataCopyPad, and the registers that steer them. */
#include <string.h>

#include "common/dtype.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/launch/issue.h"

void npu_set_pad_value(const void *value, size_t size)
{
    struct registers *registers = &scheduler_core()->registers;
    registers->has_pad_value = true;
    memcpy(&registers->pad_value, value, MIN(size, sizeof registers->pad_value));
}

void npu_set_atomic_operation(enum npu_operation operation)
{
    struct core *core = scheduler_core();
    core->registers.atomic_operation = operation == NPU_OP_Add ? NPU_OP_SetAtomicAdd : operation;
    core->usage.atomic_site.file = NULL;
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
static bool makes_copy(const struct core *core, const struct npu_tensor *destination,
                       const struct npu_tensor *source)
{
    bool uses_ub = destination->memory == NPU_UB || source->memory == NPU_UB;
    return uses_ub ? core->is_vector : core->is_cube || core->drives_cube;
}

static void issue_copy(struct core *core, const struct instruction *instruction)
{
    if (makes_copy(core, &instruction->operands[0].tensor, &instruction->operands[1].tensor))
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

static void check_atomic_store(const struct call *call, const struct npu_tensor *source)
{
    const struct registers *registers = &call->core->registers;
    const struct dtype_traits *type = dtype_traits(registers->atomic_dtype);
    REQUIRE(call, ELEMENT_TYPE, type && type->size < 8, 0);
    REQUIRE(call, ATOMIC_PATH, source->memory == NPU_UB, 0);
    call->core->usage.atomic_site = call->site;
}

/* Returns false if the copy is another core's. */
static bool check_tensors(const struct call *call, const struct npu_tensor *destination,
                          const struct npu_tensor *source)
{
    handles_check_tensor(call, destination);
    handles_check_tensor(call, source);
    if (!makes_copy(call->core, destination, source))
        return false;
    if (destination->memory == NPU_GLOBAL &&
        call->core->registers.atomic_operation != NPU_OP_DataCopy)
        check_atomic_store(call, source);
    return true;
}

static void check_global_alignment(const struct call *call, const struct npu_tensor *destination,
                                   const struct npu_tensor *source)
{
    const struct npu_tensor *global = source->memory == NPU_GLOBAL ? source : destination;
    size_t size = global->dtype == NPU_OPAQUE ? 1 : MAX(tensor_element_bytes(global), 1);
    REQUIRE(call, GLOBAL_ALIGNMENT,
            global->memory != NPU_GLOBAL || ((uintptr_t)global->address & (size - 1)) == 0, 0);
}

void npu_data_copy(struct npu_site site, const struct npu_tensor *destination,
                   const struct npu_tensor *source, uint32_t count)
{
    struct call call = call_begin(site, "DataCopy");
    if (!check_tensors(&call, destination, source))
        return;
    check_global_alignment(&call, destination, source);
    npu_copy_elements(site, destination, source, count);
}

void npu_data_copy_blocks(struct npu_site site, const struct npu_tensor *destination,
                          const struct npu_tensor *source, const struct npu_copy_shape *shape)
{
    struct call call = call_begin(site, "DataCopy");
    if (!check_tensors(&call, destination, source))
        return;
    check_global_alignment(&call, destination, source);
    REQUIRE_RANGE(&call, COPY_ROWS, shape->rows);
    npu_copy_rows(site, destination, source, shape);
}

static void check_gap(const struct call *call, const struct npu_tensor *tensor, int64_t gap,
                      int64_t lowest)
{
    int64_t highest =
        tensor->memory == NPU_GLOBAL ? (INT64_C(1) << 40) - 1 : UINT16_MAX * BLOCK_BYTES;
    REQUIRE(call, COPY_GAP, gap >= lowest && gap <= highest, gap);
}

static void check_padding(const struct call *call, const struct npu_padding *padding, size_t size,
                          bool is_pattern)
{
    int64_t widest = (int64_t)(MAX(padding->left, padding->right) * size);
    REQUIRE(call, PADDING_BYTES, widest <= BLOCK_BYTES, widest);
    if (widest == 0 || !padding->value)
        return;
    uint64_t bits = 0;
    memcpy(&bits, padding->value, is_pattern ? sizeof bits : MIN(size, sizeof bits));
    if (size >= sizeof bits) {
        REQUIRE(call, PADDING_OF_WIDE_TYPES, bits == 0, 0);
        return;
    }
    /* A negative integer has its sign in the rest. */
    int64_t excess = (int64_t)bits >> size * 8;
    REQUIRE(call, PADDING_VALUE, excess == 0 || excess == -1, 0);
}

/* A compact load pads only its end, up to a block. That is part of the copy, and takes no time. */
static void pad_compact_load(const struct call *call, struct npu_tensor tail, uint64_t bytes,
                             const struct npu_padding *padding)
{
    size_t size = MAX(tensor_element_bytes(&tail), 1);
    tail.address += bytes;
    struct instruction fill = {
        padding->value ? NPU_OP_Duplicate : NPU_OP_Overwrite,
        NPU_PIPE_MTE2,
        call->site,
        {operand_of_elements(&tail, ACCESS_WRITE, (round_up_to_block(bytes) - bytes) / size)},
        .operand_count = 1,
        .routine = call->name};
    if (fill.operands[0].elements == 0 || size > sizeof fill.scalar)
        return;
    fill.operands[0].alignment = 1;
    if (!padding->value) {
        instruction_check(call->core, &fill);
        return;
    }
    memcpy(&fill.scalar, padding->value, size);
    instruction_perform(call->core, &fill);
}

void npu_data_copy_pad(struct npu_site site, const struct npu_tensor *destination,
                       const struct npu_tensor *source, const struct npu_copy_shape *shape,
                       const struct npu_padding *padding, enum npu_pad_form form)
{
    struct call call = call_begin(site, "DataCopyPad");
    REQUIRE(&call, HAS_PADDED_COPY, false, 0);
    if (!check_tensors(&call, destination, source))
        return;
    size_t size = MAX(tensor_element_bytes(source), 1);
    int64_t row_bytes = (int64_t)shape->row_bytes;
    REQUIRE_RANGE(&call, COPY_ROWS, shape->rows);
    REQUIRE_RANGE(&call, COPY_ROW_BYTES, row_bytes);
    REQUIRE(&call, COPY_WHOLE_ELEMENTS, shape->row_bytes % size == 0, row_bytes, (int64_t)size);
    check_gap(&call, source, shape->source_gap, source->memory == NPU_GLOBAL ? -row_bytes : 0);
    check_gap(&call, destination, shape->destination_gap, 0);
    if (padding)
        check_padding(&call, padding, size, form == NPU_PAD_BY_PATTERN);
    if (form != NPU_PAD_AT_THE_END) {
        npu_copy_padded(site, destination, source, shape, padding);
        return;
    }
    npu_copy_rows(site, destination, source, shape);
    if (padding)
        pad_compact_load(&call, *destination, shape->rows * shape->row_bytes, padding);
}
