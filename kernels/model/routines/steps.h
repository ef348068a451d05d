/* The basic instructions from which a high-level call is written, each on `count` elements. */
#ifndef MODEL_ROUTINES_STEPS_H
#define MODEL_ROUTINES_STEPS_H

#include "kernels/toolkit/include/npupool/routines.h"

struct steps {
    struct npu_site site;
    uint32_t count;
    uint32_t scratch_used; /* In bytes. */
};

/* Takes room for `count` elements. It lasts as long as the steps do. */
struct npu_tensor steps_temporary(struct steps *steps, enum npu_dtype dtype);

void step_unary(const struct steps *steps, enum npu_operation operation,
                struct npu_tensor destination, struct npu_tensor source);
void step_binary(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor first, struct npu_tensor second);
void step_scalar(const struct steps *steps, enum npu_operation operation,
                 struct npu_tensor destination, struct npu_tensor source, float scalar);
void step_fill(const struct steps *steps, struct npu_tensor destination, float value);

#endif
