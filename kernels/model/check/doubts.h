/* The doubtful parts of a read: blank, out of bounds, raced for, or made of such. */
#ifndef MODEL_CHECK_DOUBTS_H
#define MODEL_CHECK_DOUBTS_H

#include "kernels/model/check/origins.h"

/* The map of what this operand's memory holds. NULL for memory that the model does not follow. */
struct range_map *doubts_contents(const struct step *step, const struct footprint *footprint);
/* A quick test that `doubts_find` would add nothing, anywhere in the operand. */
bool doubts_surely_none(const struct step *step, const struct footprint *footprint);
/* Whether the value may be a NaN, which no zero cancels. */
bool doubts_may_be_nan(const struct step *step, uint64_t content);
/* Adds to `doubts` a `struct piece` for each doubtful part of `range`, with its origin. */
void doubts_find(GArray *doubts, const struct step *step, const struct footprint *footprint,
                 struct range range);

#endif
