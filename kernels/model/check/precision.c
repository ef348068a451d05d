#include "kernels/model/check/precision.h"

#include <pthread.h>

#include "common/float16.h"
#include "kernels/model/machine/report.h"
#include "kernels/model/machine/simd.h"

/* Infinities spread, so only the first is news. */
static struct {
    _Atomic uint64_t turn; /* 0 until there is one. */
    uint32_t block;
    struct npu_site site;
    const char *name;
} overflow;
static pthread_mutex_t overflow_lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t turns;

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

SIMD_LOOP static bool holds_magnitude(const struct operand *halves, uint16_t magnitude)
{
    uint16_t matches = 0;
    for (struct span span = {0}; span_next(&span, halves, 1);) {
        const uint16_t *values = (const uint16_t *)operand_address(halves, span.row, span.lane);
        for (uint64_t i = 0; i < span.length; i++)
            matches |= (uint16_t)(values[i] & ~FLOAT16_SIGN) == magnitude ? UINT16_MAX : 0;
    }
    return matches;
}

static void look_for_overflow(const struct core *core, const struct instruction *instruction,
                              uint64_t turn)
{
    /* The largest finite value, which a chip that saturates gives, comes just before infinity. */
    if (!holds_magnitude(&instruction->operands[0], FLOAT16_INFINITY - core->registers.saturates))
        return;
    pthread_mutex_lock(&overflow_lock);
    if (overflow.turn == 0 || turn < overflow.turn) {
        overflow.turn = turn;
        overflow.block = core_block_index(core);
        overflow.site = instruction->site;
        overflow.name = instruction_name(instruction);
    }
    pthread_mutex_unlock(&overflow_lock);
}

void precision_end_launch(void)
{
    struct message *message =
        overflow.turn
            ? report_count_times(overflow.block, overflow.site, FINDING_PRECISION, SEVERITY_HINT, 1)
            : NULL;
    overflow.turn = 0;
    if (message)
        MESSAGE_SET(
            message,
            "A result of %s is too large for float16, which ends at 65504. Cast to float for "
            "this step, or rearrange the formula.",
            "%s 的结果超出了 float16 的范围（最大 65504）。请先用 Cast 转成 float 再计算这一步，"
            "或改写公式。",
            overflow.name);
}

struct inspection precision_check(const struct step *step, bool is_sound)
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
    else if (is_sound && overflow.turn == 0 &&
             instruction->operands[0].tensor.dtype == NPU_FLOAT16 && can_overflow(instruction))
        return (struct inspection){look_for_overflow, ++turns};
    return (struct inspection){0};
}
