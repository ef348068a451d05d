/* The parts of one allocation that each core has been given to work on. */
#ifndef MODEL_THREADS_CLAIMS_H
#define MODEL_THREADS_CLAIMS_H

#include "kernels/model/machine/range_map.h"

struct claims;

struct claims *claims_new(struct range memory);
void claims_free(struct claims *claims);
/* Records that a core will use the operand. Returns false if that could race with another core. */
bool claims_add(struct claims *claims, const struct operand *operand, unsigned core);

#endif
