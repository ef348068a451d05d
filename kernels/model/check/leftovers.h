/* Modes and signals that a block must not leave behind. */
#ifndef MODEL_CHECK_LEFTOVERS_H
#define MODEL_CHECK_LEFTOVERS_H

#include "kernels/model/machine/core.h"

void leftovers_check(struct core *core);

#endif
