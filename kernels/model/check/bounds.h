/* Operands that are misaligned, or that leave their buffer, their tensor or their memory. */
#ifndef MODEL_CHECK_BOUNDS_H
#define MODEL_CHECK_BOUNDS_H

#include "kernels/model/check/step.h"

/* Stops what a card would refuse, and warns of what it would let pass. */
void bounds_check(const struct step *step);
/*
 * Returns what the part of `range` that lies outside the footprint's bounds holds, as a piece for
 * each `side`: 0 before them and 1 after. The piece is empty if that part does no harm.
 */
struct piece bounds_excess(const struct step *step, const struct footprint *footprint,
                           struct range range, int side);

#endif
