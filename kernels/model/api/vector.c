/* Vector calls that work lane by lane, and the registers that steer them. */
#include "kernels/model/api/vector.h"

#include <string.h>

#include "kernels/model/api/vector_rules.h"
#include "kernels/model/launch/issue.h"

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

void npu_set_mask(uint64_t low, uint64_t high)
{
    struct core *core = scheduler_core();
    core->registers.mask[0] = low;
    core->registers.mask[1] = high;
    core->usage.mask_site.file = NULL;
}

static void set_mask_length(uint64_t count)
{
    if (scheduler_core()->registers.mask_counts)
        npu_set_mask(count, 0);
    else
        npu_set_mask(low_bits(count), low_bits(count - MIN(count, 64)));
}

void npu_choose_mask(struct npu_site site, const struct npu_lanes *lanes)
{
    struct call call = call_within(site, "SetVectorMask");
    if (lanes->choice == NPU_LANES_PREFIX)
        set_mask_length(lanes->mask[0]);
    else
        npu_set_mask(lanes->mask[0], lanes->mask[1]);
    call.core->usage.mask_site = site;
}

void npu_set_mask_counting(bool counting)
{
    struct core *core = scheduler_core();
    core->registers.mask_counts = counting;
    core->usage.has_set_mask_mode = true;
}

void npu_begin_mask_counting(struct npu_site site)
{
    call_within(site, "SetMaskCount").core->usage.counting_site = site;
    npu_set_mask_counting(true);
}

void npu_set_dequantize_scale(float scale)
{
    struct core *core = scheduler_core();
    core->registers.dequantize_scale = scale;
    core->usage.has_set_dequantize_scale = true;
}

void npu_set_saturation(bool saturates)
{
    struct core *core = scheduler_core();
    core->registers.saturates = saturates || core->soc->family->saturates;
}

struct npu_tensor npu_compare_register(void)
{
    /* It is outside every local memory, as memory that the device did not allocate is. */
    return (struct npu_tensor){
        scheduler_core()->registers.compare_bits, 0, NPU_GLOBAL, NPU_UINT8, 8, 0};
}

void npu_move_compare_register(struct npu_site site, const struct npu_tensor *tensor,
                               bool to_tensor)
{
    struct call call = call_begin(site, to_tensor ? "GetCmpMask" : "SetCmpMask");
    if (!call.core->is_vector)
        return;
    vector_rules_check_operand(&call, tensor);
    int64_t room = handles_room(call.core, tensor);
    REQUIRE(&call, COMPARE_REGISTER_ROOM, !to_tensor || room >= 128, room);
    struct npu_tensor bits = npu_compare_register(), bytes = *tensor;
    bytes.dtype = bits.dtype;
    bytes.element_bits = bits.element_bits;
    struct instruction instruction = {NPU_OP_Copy, NPU_PIPE_V, site, .operand_count = 2};
    instruction.operands[0] = operand_of_elements(to_tensor ? &bytes : &bits, ACCESS_WRITE, 16);
    instruction.operands[1] = operand_of_elements(to_tensor ? &bits : &bytes, ACCESS_READ, 16);
    instruction.operands[!to_tensor].alignment = 16;
    instruction_issue(call.core, &instruction);
}

static struct operand masked_lanes(const uint64_t mask[2], uint32_t repeats, unsigned repeat_lanes)
{
    uint64_t low = mask[0] & low_bits(repeat_lanes);
    uint64_t high = mask[1] & low_bits(repeat_lanes - MIN(repeat_lanes, 64));
    unsigned length = high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
    bool has_holes = (unsigned)(__builtin_popcountll(low) + __builtin_popcountll(high)) < length;
    /* A full mask covers all 256 lanes of a one-byte type. */
    if (length == 128 && !has_holes)
        length = repeat_lanes;
    return (struct operand){.elements = (uint64_t)repeats * length,
                            .row_length = length,
                            .masked = has_holes,
                            .mask = {low, high}};
}

struct operand vector_choose_lanes(struct core *core, const struct npu_lanes *lanes,
                                   unsigned repeat_lanes)
{
    struct registers *registers = &core->registers;
    switch (lanes->choice) {
    case NPU_LANES_COUNT:
        npu_set_mask_counting(false);
        npu_set_mask(UINT64_MAX, UINT64_MAX);
        return (struct operand){.elements = lanes->mask[0], .row_length = repeat_lanes};
    case NPU_LANES_PREFIX:
        set_mask_length(lanes->mask[0]);
        break;
    case NPU_LANES_BITS:
        npu_set_mask(lanes->mask[0], lanes->mask[1]);
        break;
    case NPU_LANES_FROM_CORE:
        break;
    }
    if (registers->mask_counts)
        return (struct operand){.elements = (uint32_t)registers->mask[0],
                                .row_length = repeat_lanes};
    return masked_lanes(registers->mask, lanes->repeats, repeat_lanes);
}

struct operand vector_operand(struct operand lanes, const struct npu_tensor *tensor,
                              unsigned access, struct npu_strides strides)
{
    lanes.tensor = *tensor;
    lanes.access = access;
    lanes.alignment = BLOCK_BYTES;
    lanes.block_stride = strides.block * BLOCK_BYTES;
    lanes.row_stride = (int64_t)strides.repeat * BLOCK_BYTES;
    return lanes;
}

void vector_issue(struct core *core, const struct instruction *instruction)
{
    if (core->is_vector)
        instruction_issue(core, instruction);
}

struct operand vector_bit_operand(struct operand lanes, const struct npu_tensor *tensor,
                                  unsigned access, unsigned row_bits)
{
    struct operand operand = vector_operand(lanes, tensor, access, (struct npu_strides){1, 0});
    operand.tensor.dtype = NPU_BOOL;
    operand.tensor.element_bits = 1;
    operand.row_stride = row_bits / 8;
    return operand;
}

static bool is_comparison(enum npu_operation operation)
{
    return operation == NPU_OP_Compare || operation == NPU_OP_Compares;
}

static bool reads_destination(enum npu_operation operation)
{
    return operation == NPU_OP_Axpy || operation == NPU_OP_MulAddDst ||
           operation == NPU_OP_FusedMulAdd || operation == NPU_OP_MulAddRelu;
}

/* The widest operand fills a repeat. */
static unsigned lanes_per_repeat(const struct npu_vector_call *call)
{
    unsigned widest = 8;
    for (size_t i = is_comparison(call->operation); i < 3 && call->tensors[i]; i++)
        widest = MAX(widest, call->tensors[i]->element_bits);
    return REPEAT_BYTES * 8 / widest;
}

/* These chips compare whole repeats: the count form drops a tail, and masks do not apply. */
static struct operand compared_lanes(const struct core *core, const struct npu_lanes *chosen,
                                     struct operand lanes, unsigned repeat_lanes)
{
    if (core->soc->family->core & (SOC_CORE_310B | SOC_CORE_950))
        return lanes;
    uint64_t repeats =
        chosen->choice == NPU_LANES_COUNT ? lanes.elements / repeat_lanes : operand_rows(&lanes);
    return (struct operand){.elements = repeats * repeat_lanes, .row_length = repeat_lanes};
}

/* In counter mode, the mask of a Copy counts the elements of each repeat. */
static struct operand copied_lanes(const struct core *core, uint32_t repeats, struct operand lanes)
{
    if (!core->registers.mask_counts || !(core->soc->family->core & (SOC_CORE_A2 | SOC_CORE_950)))
        return lanes;
    return (struct operand){.elements = lanes.elements * (uint8_t)repeats,
                            .row_length = lanes.elements};
}

static void issue_lanes(struct core *core, struct npu_site site, const struct npu_vector_call *call,
                        struct operand lanes, unsigned repeat_lanes)
{
    struct instruction instruction = {call->operation, NPU_PIPE_V, site, .mode = call->mode};
    for (size_t i = 0; i < 3 && call->tensors[i]; i++) {
        const struct npu_tensor *tensor = call->tensors[i];
        struct npu_strides adjacent = {1, repeat_lanes * tensor->element_bits / 8 / BLOCK_BYTES};
        instruction.operands[instruction.operand_count++] =
            vector_operand(lanes, tensor, ACCESS_READ,
                           call->lanes.choice == NPU_LANES_COUNT ? adjacent : call->strides[i]);
    }
    instruction.operands[0].access =
        ACCESS_WRITE | (reads_destination(call->operation) ? ACCESS_READ : 0);
    if (is_comparison(call->operation))
        instruction.operands[0] =
            vector_bit_operand(lanes, &instruction.operands[0].tensor, ACCESS_WRITE, repeat_lanes);
    if (call->selector)
        instruction.operands[instruction.operand_count++] =
            vector_bit_operand(lanes, call->selector, ACCESS_READ,
                               call->mode == NPU_SELECT_SAME_BITS ? 0 : repeat_lanes);
    if (call->scalar) {
        instruction.has_scalar = true;
        memcpy(&instruction.scalar, call->scalar,
               tensor_element_bytes(&instruction.operands[call->tensors[1] ? 1 : 0].tensor));
    }
    instruction_issue(core, &instruction);
}

void npu_vector(struct npu_site site, const struct npu_vector_call *request)
{
    struct call call = vector_rules_begin(site, request->operation, NPU_OP_Add, NPU_OP_Copy);
    if (!call.core->is_vector)
        return;
    vector_rules_check_operands(&call, request);
    unsigned repeat_lanes = lanes_per_repeat(request);
    struct npu_lanes chosen = vector_rules_check_lanes(&call, request->lanes, repeat_lanes, false);
    struct operand lanes = vector_choose_lanes(call.core, &chosen, repeat_lanes);
    vector_rules_check_arguments(&call, request, &lanes, repeat_lanes);
    if (is_comparison(request->operation))
        lanes = compared_lanes(call.core, &chosen, lanes, repeat_lanes);
    else if (request->operation == NPU_OP_Copy)
        lanes = copied_lanes(call.core, chosen.repeats, lanes);
    issue_lanes(call.core, site, request, lanes, repeat_lanes);
}

uint32_t npu_compare_register_word(void)
{
    uint32_t word;
    memcpy(&word, npu_compare_register().address, sizeof word);
    return word;
}
