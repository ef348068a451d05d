/* Stops an instruction whose operands a card would refuse: outside their memory or misaligned. */
#ifndef MODEL_CHECK_BOUNDS_H
#define MODEL_CHECK_BOUNDS_H

#include "kernels/model/instruction.h"

void bounds_check(struct core *core, const struct instruction *instruction);

#endif
