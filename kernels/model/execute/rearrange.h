#ifndef MODEL_EXECUTE_REARRANGE_H
#define MODEL_EXECUTE_REARRANGE_H

#include "kernels/model/machine/instruction.h"

/* The number of elements that a GatherMask will write, which its destination depends on. */
uint64_t rearrange_count_kept(const struct instruction *instruction);

#endif
