#include "kernels/model/routines/steps.h"

#include "common/dtype.h"
#include "kernels/model/api/chip_rules.h"
#include "kernels/model/api/vector.h"
#include "kernels/model/execute/elements.h"
#include "kernels/model/machine/scheduler.h"
#include "kernels/model/threads/backlog.h"

struct steps steps_begin(struct npu_site site, enum npu_routine routine, enum npu_dtype dtype,
                         uint32_t count)
{
    chip_rules_check_routine(scheduler_core(), site, routine, dtype);
    return (struct steps){site, chip_rules_routine_name(routine), count, 0};
}

struct steps steps_on(const struct steps *steps, uint32_t count)
{
    return (struct steps){steps->site, steps->routine, count, steps->scratch_used};
}

struct npu_tensor tensor_as(struct npu_tensor tensor, enum npu_dtype dtype)
{
    tensor.dtype = dtype;
    tensor.element_bits = dtype_traits(dtype)->size * 8;
    return tensor;
}

static struct npu_tensor take_scratch(struct steps *steps, enum npu_dtype dtype, uint64_t count)
{
    uint8_t *address = scheduler_core()->memories[NPU_SCRATCH].base + steps->scratch_used;
    steps->scratch_used += round_up_to_block(count * dtype_traits(dtype)->size);
    return tensor_as((struct npu_tensor){.address = address, .memory = NPU_SCRATCH}, dtype);
}

struct npu_tensor steps_temporary(struct steps *steps, enum npu_dtype dtype)
{
    return take_scratch(steps, dtype, steps->count);
}

static struct npu_tensor as_bits(struct npu_tensor tensor)
{
    tensor.dtype = NPU_BOOL;
    tensor.element_bits = 1;
    return tensor;
}

/* The first tensor is written, and the others are read, each from its start without gaps. */
static struct instruction on_lanes(const struct steps *steps, enum npu_operation operation,
                                   const struct npu_tensor *tensors, size_t count)
{
    struct instruction instruction = {operation, NPU_PIPE_V, steps->site, .operand_count = count,
                                      .routine = steps->routine};
    unsigned widest = 8;
    for (size_t i = 0; i < count; i++)
        widest = MAX(widest, tensors[i].element_bits);
    struct npu_lanes all = {NPU_LANES_COUNT, 1, {steps->count, 0}};
    struct operand lanes = vector_choose_lanes(scheduler_core(), &all, REPEAT_BYTES * 8 / widest);
    for (size_t i = 0; i < count; i++) {
        struct operand *operand = &instruction.operands[i];
        *operand = vector_operand(lanes, &tensors[i], i == 0 ? ACCESS_WRITE : ACCESS_READ,
                                  (struct npu_strides){1, 0});
        operand->row_stride = (int64_t)(lanes.row_length * tensors[i].element_bits / 8);
    }
    return instruction;
}

#define ON_LANES(steps, operation, ...)                                                            \
    on_lanes(steps, operation, (const struct npu_tensor[]){__VA_ARGS__},                           \
             G_N_ELEMENTS(((const struct npu_tensor[]){__VA_ARGS__})))

static void issue(struct instruction instruction, int mode)
{
    instruction.mode = mode;
    if (instruction.operands[0].elements > 0)
        vector_issue(scheduler_core(), &instruction);
}

static struct instruction with_scalar(struct instruction instruction, double scalar)
{
    enum npu_dtype dtype = instruction.operands[instruction.operand_count - 1].tensor.dtype;
    instruction.has_scalar = true;
    if (elements_are_floats(dtype))
        elements_store_floats(&instruction.scalar, dtype, &(float){(float)scalar}, 1, false);
    else
        elements_store_integers(&instruction.scalar, dtype,
                                &(wide_integer){elements_integer_from(scalar)}, 1, false);
    return instruction;
}

void step_unary(const struct steps *steps, enum npu_operation operation,
                struct npu_tensor destination, struct npu_tensor source)
{
    issue(ON_LANES(steps, operation, destination, source), 0);
}

void step_binary(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor first, struct npu_tensor second)
{
    issue(ON_LANES(steps, operation, destination, first, second), 0);
}

void step_scalar(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor source, double scalar)
{
    issue(with_scalar(ON_LANES(steps, operation, destination, source), scalar), 0);
}

void step_fill(const struct steps *steps, struct npu_tensor destination, double value)
{
    issue(with_scalar(ON_LANES(steps, NPU_OP_Duplicate, destination), value), 0);
}

void step_count_up(const struct steps *steps, struct npu_tensor destination)
{
    issue(with_scalar(ON_LANES(steps, NPU_OP_CreateVecIndex, destination), 0), 0);
}

void step_convert(const struct steps *steps, struct npu_tensor destination,
                  struct npu_tensor source)
{
    step_unary(steps, destination.dtype == source.dtype ? NPU_OP_Copy : NPU_OP_Cast, destination,
               source);
}

void step_round(const struct steps *steps, struct npu_tensor destination, struct npu_tensor source,
                enum npu_round_mode mode)
{
    issue(ON_LANES(steps, NPU_OP_Cast, destination, source), mode);
}

struct npu_tensor step_compare(struct steps *steps, struct npu_tensor source,
                               enum npu_compare_mode mode, double scalar)
{
    struct npu_tensor bits = take_scratch(steps, NPU_UINT8, (steps->count + 7) / 8);
    issue(with_scalar(ON_LANES(steps, NPU_OP_Compares, as_bits(bits), source), scalar), mode);
    return bits;
}

void step_select(const struct steps *steps, struct npu_tensor destination, struct npu_tensor bits,
                 struct npu_tensor if_set, struct npu_tensor if_clear)
{
    issue(ON_LANES(steps, NPU_OP_Select, destination, if_set, if_clear, as_bits(bits)),
          NPU_SELECT_TENSOR);
}

struct npu_tensor step_reduce(struct steps *steps, enum npu_reduction reduction,
                              struct npu_tensor source)
{
    static const enum npu_operation OPERATION_OF[] = {
        [NPU_REDUCE_SUM] = NPU_OP_ReduceSum,
        [NPU_REDUCE_MAX] = NPU_OP_ReduceMax,
        [NPU_REDUCE_MIN] = NPU_OP_ReduceMin,
    };
    struct npu_tensor result = take_scratch(steps, source.dtype, 1);
    struct instruction instruction = ON_LANES(steps, OPERATION_OF[reduction], result, source);
    instruction.operands[0] = operand_of_elements(&result, ACCESS_WRITE, MIN(steps->count, 1));
    instruction.order = NPU_ONLY_VALUE;
    issue(instruction, reduction);
    return result;
}

static struct operand operand_of_window(struct window window, unsigned access, uint32_t rows,
                                        uint32_t length)
{
    struct npu_tensor start = tensor_from(window.tensor, window.offset);
    struct operand operand = operand_of_rows(
        &start, access, rows, length, (int64_t)(window.stride * tensor_element_bytes(&start)));
    if (window.offset > 0)
        operand.alignment = 1;
    return operand;
}

void step_move(const struct steps *steps, struct window destination, struct window source,
               uint32_t rows)
{
    struct instruction copy = {NPU_OP_Copy, NPU_PIPE_V, steps->site, .operand_count = 2,
                               .routine = steps->routine};
    copy.operands[0] = operand_of_window(destination, ACCESS_WRITE, rows, steps->count);
    copy.operands[1] = operand_of_window(source, ACCESS_READ, rows, steps->count);
    issue(copy, 0);
}

void step_scale_rows(const struct steps *steps, struct window destination, struct window source,
                     struct npu_tensor factors, uint32_t rows)
{
    struct instruction product = {NPU_OP_Mul, NPU_PIPE_V, steps->site, .operand_count = 3,
                                  .routine = steps->routine};
    product.operands[0] = operand_of_window(destination, ACCESS_WRITE, rows, steps->count);
    product.operands[1] = operand_of_window(source, ACCESS_READ, rows, steps->count);
    product.operands[2] =
        operand_of_window((struct window){factors, 0, 0}, ACCESS_READ, rows, steps->count);
    issue(product, 0);
}

/* One copy fills `count` elements after each row's first block, by reading that block again. */
static void repeat_first_block(const struct steps *steps, struct window window, uint32_t rows)
{
    struct instruction copy = {NPU_OP_Copy, NPU_PIPE_V, steps->site, .operand_count = 2,
                               .routine = steps->routine};
    copy.operands[1] = operand_of_window(window, ACCESS_READ, rows, steps->count);
    copy.operands[1].block_stride = 0;
    window.offset += BLOCK_BYTES / tensor_element_bytes(&window.tensor);
    copy.operands[0] = operand_of_window(window, ACCESS_WRITE, rows, steps->count);
    issue(copy, 0);
}

void step_spread(const struct steps *steps, struct window window, uint32_t rows, uint32_t length)
{
    for (uint64_t done = steps->count; done > 0 && done < length; done *= 2) {
        if (done * tensor_element_bytes(&window.tensor) == BLOCK_BYTES) {
            struct steps rest = steps_on(steps, length - done);
            repeat_first_block(&rest, window, rows);
            return;
        }
        struct steps doubling = steps_on(steps, MIN(done, length - done));
        step_move(&doubling, (struct window){window.tensor, window.offset + done, window.stride},
                  window, rows);
    }
}

struct npu_tensor step_fetch(struct steps *steps, struct npu_tensor source, uint64_t index)
{
    struct steps one = steps_on(steps, 1);
    struct npu_tensor element = take_scratch(steps, source.dtype, 1);
    step_move(&one, (struct window){element, 0, 0}, (struct window){source, index, 0}, 1);
    if (source.dtype == NPU_FLOAT32)
        return element;
    struct npu_tensor wide = take_scratch(steps, NPU_FLOAT32, 1);
    step_convert(&one, wide, element);
    return wide;
}

void step_store(const struct steps *steps, struct npu_tensor destination, uint64_t index,
                uint32_t copies, struct npu_tensor value)
{
    struct steps one = steps_on(steps, 1);
    if (value.dtype != destination.dtype) {
        struct npu_tensor wide = value;
        value = steps_temporary(&one, destination.dtype);
        step_convert(&one, value, wide);
    }
    step_move(&one, (struct window){destination, index, 1}, (struct window){value, 0, 0}, copies);
}

float steps_peek(struct npu_tensor temporary)
{
    const struct local_memory *scratch = &scheduler_core()->memories[NPU_SCRATCH];
    /* With no elements, no step has written the temporary or checked its place. */
    if (temporary.address >= scratch->base + scratch->size)
        return 0;
    backlog_settle();
    return (float)dtype_load(temporary.dtype, temporary.address);
}
