/* The element-wise routines, which apply.c runs. Each file of formulas has a table of its own. */
#ifndef MODEL_ROUTINES_FORMULAS_H
#define MODEL_ROUTINES_FORMULAS_H

#include "kernels/model/routines/terms.h"

/* One of the first five is set. Floating-point operands come as float32, unless `keeps_type`. */
struct formula_entry {
    struct npu_tensor (*of_one)(struct steps *steps, struct npu_tensor x);
    struct npu_tensor (*of_two)(struct steps *steps, struct npu_tensor a, struct npu_tensor b);
    struct npu_tensor (*of_three)(struct steps *steps, struct npu_tensor a, struct npu_tensor b,
                                  struct npu_tensor c);
    enum npu_operation binary; /* For a formula that is just this. Add, being 0, means none. */
    enum npu_round_mode rounding;
    bool keeps_type;
};

extern const struct formula_entry ACTIVATION_FORMULAS[NPU_ROUTINE_COUNT];
extern const struct formula_entry ARITHMETIC_FORMULAS[NPU_ROUTINE_COUNT];
extern const struct formula_entry EXPONENTIAL_FORMULAS[NPU_ROUTINE_COUNT];
extern const struct formula_entry PREDICATE_FORMULAS[NPU_ROUTINE_COUNT];
extern const struct formula_entry SPECIAL_FORMULAS[NPU_ROUTINE_COUNT];
extern const struct formula_entry TRIGONOMETRIC_FORMULAS[NPU_ROUTINE_COUNT];

/* y where x is not negative, and -y where it is. */
struct npu_tensor formula_with_sign(struct steps *steps, struct npu_tensor y, struct npu_tensor x);
/* -1 to the power of a whole number. */
struct npu_tensor formula_alternation(struct steps *steps, struct npu_tensor whole);
struct npu_tensor formula_xor(struct steps *steps, struct npu_tensor a, struct npu_tensor b);
/* For angles from -pi/2 to pi/2. */
struct npu_tensor formula_small_sine(struct steps *steps, struct npu_tensor angle);

#endif
