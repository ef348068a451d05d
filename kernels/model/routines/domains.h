/* The inputs for which the reference promises a valid result. */
#ifndef MODEL_ROUTINES_DOMAINS_H
#define MODEL_ROUTINES_DOMAINS_H

#include "kernels/model/routines/steps.h"

/* Looks at `count` elements of the numbered source, which a step must have read already. */
void domains_check(const struct steps *steps, enum npu_routine routine, size_t number,
                   struct npu_tensor values);

#endif
