/*
 * The cache through which each core's scalar unit reaches global memory. The model's own accesses
 * take effect at once, so this only notices where a card's would give other values.
 */
#ifndef MODEL_CHECK_DATA_CACHE_H
#define MODEL_CHECK_DATA_CACHE_H

#include "kernels/model/check/step.h"

/* Takes in a scalar access that lies within the tensor. */
void data_cache_access(struct core *core, const struct global_tensor *tensor,
                       const struct element_access *access);
/* Takes in any instruction with operands, after `bounds_check`. */
void data_cache_check(const struct step *step);
/* Writes back and forgets every line. */
void data_cache_flush(const struct core *core);

#endif
