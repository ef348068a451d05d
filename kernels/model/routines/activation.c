/* Activation functions, and the gated units built on them. */
#include "kernels/model/routines/formulas.h"

/* x / (1 + exp(-t)) */
static struct npu_tensor gated_by_sigmoid(struct steps *steps, struct npu_tensor x,
                                          struct npu_tensor t)
{
    return DIVIDE(x, SHIFT(EXP(SCALE(t, -1)), 1));
}

/* Recorded outputs show that these steps are taken in the tensor's own type. */
static struct npu_tensor sigmoid(struct steps *steps, struct npu_tensor x)
{
    return gated_by_sigmoid(steps, constant(steps, x.dtype, 1), x);
}

static struct npu_tensor silu(struct steps *steps, struct npu_tensor x)
{
    return gated_by_sigmoid(steps, x, x);
}

static struct npu_tensor swish(struct steps *steps, struct npu_tensor x, struct npu_tensor beta)
{
    return gated_by_sigmoid(steps, x, MULTIPLY(x, beta));
}

/* The approximation by tanh, in which 1.5957691 is twice the root of 2 / pi. */
static struct npu_tensor gelu(struct steps *steps, struct npu_tensor x)
{
    static const double CUBIC[] = {1.5957691216 * 0.044715, 1.5957691216};
    return gated_by_sigmoid(steps, x, MULTIPLY(x, POLYNOMIAL(MULTIPLY(x, x), CUBIC)));
}

static struct npu_tensor faster_gelu(struct steps *steps, struct npu_tensor x)
{
    return gated_by_sigmoid(steps, x, SCALE(x, 1.702));
}

/* A parabola stands for erf, up to the point where it reaches 1. */
static struct npu_tensor faster_gelu_v2(struct steps *steps, struct npu_tensor x)
{
    struct npu_tensor shortfall =
        with_number(steps, NPU_OP_Mins, SHIFT(SCALE(MAGNITUDE(x), 0.7071), -1.769), 0);
    struct npu_tensor half_erf = SHIFT(SCALE(MULTIPLY(shortfall, shortfall), -0.1444), 0.5);
    return MULTIPLY(x, SHIFT(formula_with_sign(steps, half_erf, x), 0.5));
}

static struct npu_tensor gelu_unit(struct steps *steps, struct npu_tensor x, struct npu_tensor gate)
{
    return MULTIPLY(x, gelu(steps, gate));
}

static struct npu_tensor swish_unit(struct steps *steps, struct npu_tensor x,
                                    struct npu_tensor gate, struct npu_tensor beta)
{
    return MULTIPLY(x, swish(steps, gate, beta));
}

static struct npu_tensor relu_unit(struct steps *steps, struct npu_tensor x, struct npu_tensor gate)
{
    return MULTIPLY(x, unary(steps, NPU_OP_Relu, gate));
}

const struct formula_entry ACTIVATION_FORMULAS[NPU_ROUTINE_COUNT] = {
    [NPU_ROUTINE_Sigmoid] = {.of_one = sigmoid, .keeps_type = true},
    [NPU_ROUTINE_Silu] = {.of_one = silu},
    [NPU_ROUTINE_Swish] = {.of_two = swish},
    [NPU_ROUTINE_Gelu] = {.of_one = gelu},
    [NPU_ROUTINE_FasterGelu] = {.of_one = faster_gelu},
    [NPU_ROUTINE_FasterGeluV2] = {.of_one = faster_gelu_v2},
    [NPU_ROUTINE_GeGLU] = {.of_two = gelu_unit},
    [NPU_ROUTINE_SwiGLU] = {.of_three = swish_unit},
    [NPU_ROUTINE_ReGlu] = {.of_two = relu_unit},
};
