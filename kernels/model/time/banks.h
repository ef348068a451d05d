/*
 * Bank conflicts in the unified buffer of an A2. It has 16 groups of 3 banks: an address's bits 5
 * to 8 pick the group, and bits 16 and 17 the bank. In a cycle a group serves one read and one
 * write, and only in different banks.
 */
#ifndef MODEL_TIME_BANKS_H
#define MODEL_TIME_BANKS_H

#include "kernels/model/machine/core.h"

/* Tells whether the instruction works in repeats, on a chip whose banks are known. */
bool banks_apply(const struct core *core, const struct instruction *instruction);
/* The cycles that the banks need for all its repeats: one each, if nothing collides. */
uint64_t banks_access_cycles(const struct instruction *instruction);

#endif
