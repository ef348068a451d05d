#include "kernels/model/check/precision.h"

#include "common/float16.h"
#include "kernels/model/report.h"

/* Infinities spread, so only the first is news. */
static bool has_overflowed;

void precision_begin_launch(void)
{
    has_overflowed = false;
}

static bool can_overflow(const struct instruction *instruction)
{
    switch (instruction->operation) {
    case NPU_OP_Add:
    case NPU_OP_Sub:
    case NPU_OP_Mul:
    case NPU_OP_Muls:
    case NPU_OP_Div:
    case NPU_OP_Exp:
    case NPU_OP_Axpy:
    case NPU_OP_MulAddDst:
    case NPU_OP_FusedMulAdd:
    case NPU_OP_Cast:
        return true;
    default:
        return OPERATIONS[instruction->operation].flow == FLOW_REDUCES;
    }
}

static bool holds_magnitude(const struct operand *halves, uint16_t magnitude)
{
    uint16_t matches = 0;
    for (struct span span = {0}; span_next(&span, halves, 1);) {
        const uint16_t *values = (const uint16_t *)operand_address(halves, span.row, span.lane);
        for (uint64_t i = 0; i < span.length; i++)
            matches |= (uint16_t)(values[i] & ~FLOAT16_SIGN) == magnitude ? UINT16_MAX : 0;
    }
    return matches;
}

static void check_overflow(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    const struct operand *result = &instruction->operands[0];
    if (result->tensor.dtype != NPU_FLOAT16 || !can_overflow(instruction))
        return;
    /* The largest finite value, which a chip that saturates gives, comes just before infinity. */
    has_overflowed = holds_magnitude(result, FLOAT16_INFINITY - step->core->registers.saturates);
    if (has_overflowed)
        REPORT(step->core, instruction->site, FINDING_PRECISION, SEVERITY_HINT,
               "A result of %s is too large for float16, which ends at 65504. Cast to float for "
               "this step, or rearrange the formula.",
               "%s 的结果超出了 float16 的范围（最大 65504）。请先用 Cast 转成 float 再计算这一步，"
               "或改写公式。",
               step_name(step));
}

void precision_check(const struct step *step, bool is_sound)
{
    const struct instruction *instruction = step->instruction;
    if (instruction->operation == NPU_OP_Reciprocal)
        REPORT(step->core, instruction->site, FINDING_PRECISION, SEVERITY_HINT,
               "Reciprocal is only an estimate, with errors up to 0.3%%. Fill a tensor with "
               "Duplicate(1) and use Div.",
               "Reciprocal 只是近似值，误差可达 0.3%%。请用 Duplicate 把一个 Tensor 填为 1，再用 "
               "Div。");
    else if (instruction->operation == NPU_OP_Rsqrt)
        REPORT(step->core, instruction->site, FINDING_PRECISION, SEVERITY_HINT,
               "Rsqrt is only an estimate, with errors up to 0.3%%. Use Sqrt and then Div.",
               "Rsqrt 只是近似值，误差可达 0.3%%。请先用 Sqrt，再用 Div。");
    else if (is_sound && !has_overflowed)
        check_overflow(step);
}
