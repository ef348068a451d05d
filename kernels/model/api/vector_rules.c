#include "kernels/model/api/vector_rules.h"

#include "common/dtype.h"
#include "kernels/model/launch/issue.h"

#include "kernels/interface/npupool/type_sets.def"

enum {
    CORE_KIND_COUNT = 5,
    RESERVE_BYTES = 8 * 1024,
};

/* These go by the bit number of the soc_core. */
static const int TYPES[NPU_OPERATION_COUNT][CORE_KIND_COUNT] = {
#define NPU_OPERATION(name, executor, flow, ...) {__VA_ARGS__},
#include "kernels/interface/npupool/operations.def"
#undef NPU_OPERATION
};

static const int16_t CAST_MODES[NPU_OPAQUE + 1][NPU_OPAQUE + 1][CORE_KIND_COUNT] = {
#define NPU_CAST(source, result, ...) [NPU_##source][NPU_##result] = {__VA_ARGS__},
#include "kernels/interface/npupool/casts.def"
#undef NPU_CAST
};

static unsigned chip_number(const struct call *call)
{
    return __builtin_ctz(call->core->soc->family->core);
}

struct call vector_rules_begin(struct npu_site site, enum npu_operation operation,
                               enum npu_operation first, enum npu_operation last)
{
    bool is_known = operation >= first && operation <= last;
    struct call call = call_begin(site, OPERATIONS[is_known ? operation : first].name);
    handles_require(&call, is_known);
    return call;
}

void vector_rules_check_operand(const struct call *call, const struct npu_tensor *tensor)
{
    handles_check_tensor(call, tensor);
    REQUIRE(call, IN_UNIFIED_BUFFER,
            tensor->memory == NPU_UB || tensor->memory == NPU_SCRATCH ||
                tensor->address == call->core->registers.compare_bits,
            0);
}

static bool have_one_type(const struct npu_tensor *a, const struct npu_tensor *b)
{
    return a->dtype == b->dtype && a->element_bits == b->element_bits;
}

static void check_type(const struct call *call, enum npu_operation operation,
                       const struct npu_tensor *tensor)
{
    /* A high-level call fills its own space with any type. */
    bool is_taken = TYPES[operation][chip_number(call)] >> tensor->dtype & 1 ||
                    (operation == NPU_OP_Duplicate && tensor->memory == NPU_SCRATCH);
    uint32_t bits = tensor->element_bits;
    REQUIRE(call, ELEMENT_TYPE, is_taken && bits <= 64 && (bits & (bits - 1)) == 0, 0);
    if (bits == 4)
        npu_report_unsupported("vector arithmetic on int4b_t");
}

void vector_rules_check_pair(const struct call *call, enum npu_operation operation,
                             const struct npu_tensor *destination, const struct npu_tensor *source)
{
    vector_rules_check_operand(call, destination);
    vector_rules_check_operand(call, source);
    handles_require(call, have_one_type(destination, source));
    check_type(call, operation, source);
}

uint32_t vector_rules_check_repeats(const struct call *call, uint32_t repeats)
{
    REQUIRE(call, REPEATS, repeats <= UINT8_MAX, (int32_t)repeats, (uint8_t)repeats);
    REQUIRE(call, NO_ELEMENTS, repeats > 0, 0);
    return (uint8_t)repeats;
}

struct npu_lanes vector_rules_check_lanes(const struct call *call, struct npu_lanes lanes,
                                          unsigned repeat_lanes, bool loops)
{
    const struct core *core = call->core;
    if (lanes.choice == NPU_LANES_COUNT) {
        REQUIRE(call, NO_ELEMENTS, lanes.mask[0] > 0, 0);
        return lanes;
    }
    handles_require(call, lanes.choice <= NPU_LANES_FROM_CORE);
    REQUIRE(call, MASK_MODE_UNSET, core->usage.has_set_mask_mode, 0);
    if (core->registers.mask_counts)
        return lanes;
    REQUIRE(call, MASK_LENGTH, lanes.choice != NPU_LANES_PREFIX || lanes.mask[0] <= repeat_lanes,
            (int64_t)lanes.mask[0], repeat_lanes);
    if (!loops || lanes.repeats == 0)
        lanes.repeats = vector_rules_check_repeats(call, lanes.repeats);
    return lanes;
}

void vector_rules_use_reserve(const struct call *call)
{
    struct core *core = call->core;
    const struct local_memory *memory = &core->memories[NPU_UB];
    uint32_t start = memory->size - RESERVE_BYTES;
    /* The other chips' sizes leave the reserve out. */
    if (memory->prepared <= start || !(core->soc->family->core & (SOC_CORE_310P | SOC_CORE_A2)))
        return;
    REQUIRE(call, RESERVED_SPACE, memory->allocated <= start, memory->allocated, start);
    /* The reference claims all of it. This is the part that a card always writes. */
    struct npu_tensor reserve = npu_tensor_at(NPU_UB, start, NPU_UINT8);
    instruction_overwrite(core, call->site, call->name, &reserve, BLOCK_BYTES);
}

static int cast_modes(const struct call *call, const struct npu_vector_call *request)
{
    return CAST_MODES[request->tensors[1]->dtype][request->tensors[0]->dtype][chip_number(call)];
}

static bool changes_type(enum npu_operation operation)
{
    return operation == NPU_OP_Axpy || operation == NPU_OP_MulAddDst ||
           operation == NPU_OP_AddReluCast || operation == NPU_OP_SubReluCast ||
           operation == NPU_OP_MulCast || operation == NPU_OP_ExpSub;
}

void vector_rules_check_operands(const struct call *call, const struct npu_vector_call *request)
{
    enum npu_operation operation = request->operation;
    const struct npu_tensor *result = request->tensors[0], *source = request->tensors[1];
    vector_rules_check_operand(call, result);
    if (!source) {
        check_type(call, operation, result);
        return;
    }
    vector_rules_check_operand(call, source);
    if (request->selector)
        vector_rules_check_operand(call, request->selector);
    if (operation == NPU_OP_Cast) {
        bool has_nibbles = result->element_bits == 4 || source->element_bits == 4;
        bool has_halves = result->dtype == NPU_FLOAT16 || source->dtype == NPU_FLOAT16;
        REQUIRE(call, ELEMENT_TYPE, cast_modes(call, request) && (has_halves || !has_nibbles), 0);
        return;
    }
    check_type(call, operation, source);
    if (request->tensors[2]) {
        vector_rules_check_operand(call, request->tensors[2]);
        handles_require(call, have_one_type(source, request->tensors[2]));
    }
    if (changes_type(operation))
        REQUIRE(call, ELEMENT_TYPE, NUMBERS >> result->dtype & 1 && result->element_bits > 4, 0);
    else if (operation != NPU_OP_Compare && operation != NPU_OP_Compares)
        handles_require(call, have_one_type(result, source));
}

static bool takes_lanes_in_pairs(const struct operand *lanes)
{
    uint64_t unpaired =
        (lanes->mask[0] ^ lanes->mask[0] >> 1) | (lanes->mask[1] ^ lanes->mask[1] >> 1);
    return (lanes->elements | lanes->row_length) % 2 == 0 && !(unpaired & UINT64_MAX / 3);
}

static void check_cast(const struct call *call, const struct npu_vector_call *request,
                       const struct operand *lanes)
{
    const struct npu_tensor *result = request->tensors[0], *source = request->tensors[1];
    handles_require(call, (unsigned)request->mode <= NPU_ROUND_ODD);
    bool scales = source->dtype == NPU_INT32 && result->dtype == NPU_FLOAT16;
    REQUIRE(call, CAST_MODE, scales || cast_modes(call, request) >> request->mode & 1, 0);
    REQUIRE(call, CAST_SCALE, !scales || call->core->usage.has_set_dequantize_scale, 0);
    if (result->element_bits == 4 || source->element_bits == 4)
        REQUIRE(call, CAST_NIBBLES, takes_lanes_in_pairs(lanes), 0);
}

static void check_comparison(const struct call *call, const struct npu_vector_call *request,
                             unsigned repeat_lanes)
{
    uint64_t count = request->lanes.choice == NPU_LANES_COUNT ? request->lanes.mask[0] : 0;
    handles_require(call, (unsigned)request->mode <= NPU_COMPARE_NE);
    REQUIRE(call, COMPARE_INTEGERS,
            request->tensors[1]->dtype != NPU_INT32 || request->mode == NPU_COMPARE_EQ, 0);
    REQUIRE(call, COMPARE_COUNT, count % repeat_lanes == 0, (int64_t)count, repeat_lanes);
}

static void check_selection(const struct call *call, const struct npu_vector_call *request)
{
    handles_require(call, (unsigned)request->mode <= NPU_SELECT_TENSOR);
    REQUIRE(call, SELECT_MODE_ON_CHIP, request->mode == NPU_SELECT_SAME_BITS, 0);
    if (request->scalar)
        REQUIRE(call, SELECT_SCALAR_MODE, request->mode == NPU_SELECT_SCALAR, 0);
    else
        REQUIRE(call, SELECT_TENSOR_MODE, request->mode != NPU_SELECT_SCALAR, 0);
    /* The forms with no mask leave it to the kernel to load the register. */
    if (request->mode != NPU_SELECT_SAME_BITS && request->lanes.choice != NPU_LANES_FROM_CORE)
        vector_rules_use_reserve(call);
}

static void check_shift(const struct call *call, const struct npu_vector_call *request)
{
    const struct npu_tensor *source = request->tensors[1];
    double distance = dtype_load((enum dtype)source->dtype, request->scalar);
    REQUIRE(call, SHIFT_DISTANCE, distance >= 0 && distance <= source->element_bits,
            (int64_t)CLAMP(distance, INT32_MIN, UINT32_MAX), source->element_bits);
    REQUIRE(call, SHIFT_ROUNDING, !request->mode, 0);
}

static void check_strides(const struct call *call, const struct npu_vector_call *request,
                          const struct operand *lanes)
{
    const struct npu_tensor *result = request->tensors[0];
    bool writes_bits =
        request->operation == NPU_OP_Compare || request->operation == NPU_OP_Compares;
    REQUIRE(call, BLOCK_STRIDE,
            request->strides[0].block > 0 || writes_bits ||
                lanes->row_length * result->element_bits / 8 <= BLOCK_BYTES,
            0);
    REQUIRE(call, WIDE_TYPES_BY_COUNT,
            request->tensors[request->tensors[1] != NULL]->element_bits < 64 ||
                request->operation == NPU_OP_Cast,
            0);
    if (request->operation == NPU_OP_Copy)
        REQUIRE_RANGE(call, COPY_REPEAT_SIZE,
                      MAX(request->strides[0].repeat, request->strides[1].repeat));
}

void vector_rules_check_arguments(const struct call *call, const struct npu_vector_call *request,
                                  const struct operand *lanes, unsigned repeat_lanes)
{
    if (request->lanes.choice != NPU_LANES_COUNT)
        check_strides(call, request, lanes);
    switch (request->operation) {
    case NPU_OP_Cast:
        check_cast(call, request, lanes);
        break;
    case NPU_OP_Compare:
    case NPU_OP_Compares:
        check_comparison(call, request, repeat_lanes);
        break;
    case NPU_OP_Select:
        check_selection(call, request);
        break;
    case NPU_OP_ShiftLeft:
    case NPU_OP_ShiftRight:
        check_shift(call, request);
        break;
    case NPU_OP_And:
    case NPU_OP_Or:
        REQUIRE(call, WORD_LOGIC, request->mode != NPU_LOGIC_OF_WORDS, 0);
        break;
    default:
        break;
    }
}
