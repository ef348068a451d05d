/* High-level functions of each element. */
#include <glib.h>

#include "kernels/model/operand.h"
#include "kernels/model/routines/steps.h"

enum {
    ELEMENTS_PER_PASS = 8192,
};

/* Recorded outputs show that these steps are taken in the tensor's own type. */
static void sigmoid(struct steps *steps, struct npu_tensor y, struct npu_tensor x)
{
    struct npu_tensor denominator = steps_temporary(steps, x.dtype);
    step_scalar(steps, NPU_OP_Muls, denominator, x, -1);
    step_unary(steps, NPU_OP_Exp, denominator, denominator);
    step_scalar(steps, NPU_OP_Adds, denominator, denominator, 1);
    step_fill(steps, y, 1);
    step_binary(steps, NPU_OP_Div, y, y, denominator);
}

/* Halving inside the exponent keeps the largest finite results from overflowing. */
static void hyperbolic_sine(struct steps *steps, struct npu_tensor y, struct npu_tensor x)
{
    struct npu_tensor rising = steps_temporary(steps, x.dtype);
    step_scalar(steps, NPU_OP_Adds, rising, x, -(float)G_LN2);
    step_unary(steps, NPU_OP_Exp, rising, rising);
    step_fill(steps, y, 0.25F);
    step_binary(steps, NPU_OP_Div, y, y, rising);
    step_binary(steps, NPU_OP_Sub, y, rising, y);
}

/* Beyond the limit the result rounds to 1, and the exponential would overflow. */
static void hyperbolic_tangent(struct steps *steps, struct npu_tensor y, struct npu_tensor x)
{
    const float limit = 9.1F;
    struct npu_tensor power = steps_temporary(steps, x.dtype);
    step_scalar(steps, NPU_OP_Mins, power, x, limit);
    step_scalar(steps, NPU_OP_Muls, power, power, 2);
    step_unary(steps, NPU_OP_Exp, power, power);
    step_scalar(steps, NPU_OP_Adds, y, power, -1);
    step_scalar(steps, NPU_OP_Adds, power, power, 1);
    step_binary(steps, NPU_OP_Div, y, y, power);
}

static const struct function {
    void (*compute)(struct steps *steps, struct npu_tensor y, struct npu_tensor x);
    bool widens; /* float16 is computed in float32. */
} FUNCTIONS[] = {
    [NPU_FUNCTION_Sigmoid] = {sigmoid, false},
    [NPU_FUNCTION_Sinh] = {hyperbolic_sine, true},
    [NPU_FUNCTION_Tanh] = {hyperbolic_tangent, true},
};

static void apply_to_pass(struct steps *steps, const struct function *function, struct npu_tensor y,
                          struct npu_tensor x)
{
    if (!function->widens || x.dtype == NPU_FLOAT32) {
        function->compute(steps, y, x);
        return;
    }
    struct npu_tensor wide = steps_temporary(steps, NPU_FLOAT32);
    step_unary(steps, NPU_OP_Cast, wide, x);
    function->compute(steps, wide, wide);
    step_unary(steps, NPU_OP_Cast, y, wide);
}

void npu_apply(struct npu_site site, enum npu_function function,
               const struct npu_tensor *destination, const struct npu_tensor *source,
               uint32_t count)
{
    struct npu_tensor y = *destination, x = *source;
    for (uint64_t done = 0; done < count; done += ELEMENTS_PER_PASS) {
        struct steps steps = {site, MIN(count - done, ELEMENTS_PER_PASS), 0};
        apply_to_pass(&steps, &FUNCTIONS[function], y, x);
        y.address += ELEMENTS_PER_PASS * tensor_element_bytes(&y);
        x.address += ELEMENTS_PER_PASS * tensor_element_bytes(&x);
    }
}
