/* The scalar unit: single elements, the data cache, and conversions. */
#include "kernels/model/api/scalar.h"

#include "common/float16.h"
#include "kernels/model/api/handles.h"
#include "kernels/model/execute/rounding.h"
#include "kernels/model/launch/issue.h"

enum {
    /* A core that polls global memory lets the others run this often. */
    GLOBAL_READS_PER_TURN = 1 << 16,
};

void scalar_access(struct core *core, const struct element_access *access)
{
    if (access->tensor->memory == NPU_GLOBAL && access->operation != NPU_OP_SetValue &&
        ++core->global_reads % GLOBAL_READS_PER_TURN == 0)
        scheduler_yield(core);
    core->call_number++;
    instruction_issue_access(core, access);
}

G_GNUC_NO_INLINE static void *issue_access(struct npu_site site, enum npu_operation operation,
                                           const struct npu_tensor *tensor, uint8_t *address,
                                           size_t size)
{
    struct call call = call_within(site, OPERATIONS[operation].name);
    struct npu_tensor element = *tensor;
    element.address = address;
    handles_check_place(&call, &element);
    REQUIRE(&call, SCALAR_MEMORY, element.memory == NPU_GLOBAL || element.memory == NPU_UB, 0);
    scalar_access(call.core, &(struct element_access){operation, site, tensor,
                                                      .element = {address, address + size}});
    return address;
}

/* Its usual path makes no call, and so saves no registers. */
__attribute__((flatten)) void *npu_element(struct npu_site site, enum npu_operation operation,
                                           const struct npu_tensor *tensor, uint64_t index,
                                           size_t size)
{
    uint8_t *address = tensor->address ? tensor->address + index * size : NULL;
    struct element_access access = {operation, site, tensor, .element = {address, address + size}};
    if (G_LIKELY(tensor->buffer && (uintptr_t)address < ADDRESS_LIMIT && running_core &&
                 instruction_repeats_access(running_core, &access)))
        return address;
    return issue_access(site, operation, tensor, address, size);
}

void npu_clean_cache(struct npu_site site, const struct npu_tensor *tensor)
{
    struct call call = call_begin(site, "DataCacheCleanAndInvalid");
    struct instruction instruction = {NPU_OP_DataCacheCleanAndInvalid, NPU_PIPE_S, .site = site};
    if (tensor) {
        handles_check_tensor(&call, tensor);
        instruction.operands[instruction.operand_count++] = operand_of_elements(tensor, 0, 0);
    }
    instruction_issue(call.core, &instruction);
}

void npu_bypass_cache(struct npu_site site, enum npu_operation operation, uint64_t address,
                      size_t size)
{
    struct call call = call_begin(site, OPERATIONS[operation].name);
    struct npu_tensor element = npu_tensor_at(NPU_GLOBAL, address, NPU_OPAQUE);
    handles_check_place(&call, &element);
    scheduler_yield(call.core);
    instruction_issue_access(call.core,
                             &(struct element_access){operation,
                                                      site,
                                                      &element,
                                                      {element.address, element.address + size},
                                                      .route = ROUTE_UNCACHED});
}

float npu_widen(enum npu_dtype dtype, uint16_t bits)
{
    return dtype == NPU_FLOAT16 ? float16_to_float(bits) : bfloat16_to_float(bits);
}

uint16_t npu_narrow(enum npu_dtype dtype, double value, enum npu_round_mode mode)
{
    bool converts_at_once = (float)value == value && mode <= NPU_ROUND_RINT;
    float narrow = converts_at_once ? (float)value : round_to_float_type(value, dtype, mode);
    return dtype == NPU_FLOAT16 ? float16_from_float(narrow) : bfloat16_from_float(narrow);
}

double npu_round_to_integer(double value, enum npu_round_mode mode)
{
    return round_to_integer(value, mode);
}

/* clang calls these to make a bfloat16_t, and libgcc has them only from version 13. */
__attribute__((visibility("default"))) float narrow_float(float value) __asm__("__truncsfbf2");
__attribute__((visibility("default"))) float narrow_double(double value) __asm__("__truncdfbf2");

/* The result is the low half of the register that returns a float. */
float narrow_double(double value)
{
    return float_from_bits(npu_narrow(NPU_BFLOAT16, value, NPU_ROUND_RINT));
}

float narrow_float(float value)
{
    return float_from_bits(bfloat16_from_float(value));
}
