/* Steps as terms of a formula: each returns a new temporary of its first operand's type. */
#ifndef MODEL_ROUTINES_TERMS_H
#define MODEL_ROUTINES_TERMS_H

#include "kernels/model/routines/steps.h"

static inline struct npu_tensor unary(struct steps *steps, enum npu_operation operation,
                                      struct npu_tensor x)
{
    struct npu_tensor y = steps_temporary(steps, x.dtype);
    step_unary(steps, operation, y, x);
    return y;
}

static inline struct npu_tensor binary(struct steps *steps, enum npu_operation operation,
                                       struct npu_tensor a, struct npu_tensor b)
{
    struct npu_tensor y = steps_temporary(steps, a.dtype);
    step_binary(steps, operation, y, a, b);
    return y;
}

static inline struct npu_tensor with_number(struct steps *steps, enum npu_operation operation,
                                            struct npu_tensor x, double number)
{
    struct npu_tensor y = steps_temporary(steps, x.dtype);
    step_scalar(steps, operation, y, x, number);
    return y;
}

static inline struct npu_tensor constant(struct steps *steps, enum npu_dtype dtype, double value)
{
    struct npu_tensor y = steps_temporary(steps, dtype);
    step_fill(steps, y, value);
    return y;
}

static inline struct npu_tensor converted(struct steps *steps, struct npu_tensor x,
                                          enum npu_dtype dtype)
{
    struct npu_tensor y = steps_temporary(steps, dtype);
    step_convert(steps, y, x);
    return y;
}

/* The source from its element `first` on. A tensor that has the type already is not copied. */
static inline struct npu_tensor source_part(struct steps *steps, struct npu_source source,
                                            uint64_t first, enum npu_dtype dtype)
{
    if (!source.tensor)
        return constant(steps, dtype, source.number);
    struct npu_tensor part = tensor_from(*source.tensor, first);
    return part.dtype == dtype ? part : converted(steps, part, dtype);
}

static inline struct npu_tensor rounded(struct steps *steps, struct npu_tensor x,
                                        enum npu_round_mode mode)
{
    struct npu_tensor y = steps_temporary(steps, x.dtype);
    step_round(steps, y, x, mode);
    return y;
}

static inline struct npu_tensor chosen(struct steps *steps, struct npu_tensor bits,
                                       struct npu_tensor if_set, struct npu_tensor if_clear)
{
    struct npu_tensor y = steps_temporary(steps, if_set.dtype);
    step_select(steps, y, bits, if_set, if_clear);
    return y;
}

/* The coefficients go from the highest power down, and there are at least two. */
static inline struct npu_tensor polynomial(struct steps *steps, struct npu_tensor x,
                                           const double *coefficients, size_t count)
{
    struct npu_tensor y = with_number(steps, NPU_OP_Muls, x, coefficients[0]);
    for (size_t i = 1; i < count; i++) {
        if (i > 1)
            step_binary(steps, NPU_OP_Mul, y, y, x);
        step_scalar(steps, NPU_OP_Adds, y, y, coefficients[i]);
    }
    return y;
}

/* Formulas are written with these, in a function that has `steps`. Numbers are float32. */
#define ADD(a, b) binary(steps, NPU_OP_Add, a, b)
#define SUBTRACT(a, b) binary(steps, NPU_OP_Sub, a, b)
#define MULTIPLY(a, b) binary(steps, NPU_OP_Mul, a, b)
#define DIVIDE(a, b) binary(steps, NPU_OP_Div, a, b)
#define SHIFT(x, number) with_number(steps, NPU_OP_Adds, x, number)
#define SCALE(x, number) with_number(steps, NPU_OP_Muls, x, number)
#define NUMBER(value) constant(steps, NPU_FLOAT32, value)
#define MAGNITUDE(x) unary(steps, NPU_OP_Abs, x)
#define EXP(x) unary(steps, NPU_OP_Exp, x)
#define LN(x) unary(steps, NPU_OP_Ln, x)
#define SQRT(x) unary(steps, NPU_OP_Sqrt, x)
#define IS(x, comparison, number) step_compare(steps, x, NPU_COMPARE_##comparison, number)
#define CHOOSE(condition, if_true, if_false) chosen(steps, condition, if_true, if_false)
#define POLYNOMIAL(x, coefficients)                                                                \
    polynomial(steps, x, coefficients, sizeof(coefficients) / sizeof *(coefficients))

#endif
