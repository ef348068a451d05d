/* The lanes and addresses of vector calls. */
#ifndef MODEL_API_VECTOR_H
#define MODEL_API_VECTOR_H

#include "kernels/model/machine/instruction.h"

/*
 * Sets the core's mask as the call does, and returns an operand that has the call's lanes and no
 * tensor yet. A repeat has `repeat_lanes` lanes.
 */
struct operand vector_choose_lanes(struct core *core, const struct npu_lanes *lanes,
                                   unsigned repeat_lanes);
struct operand vector_operand(struct operand lanes, const struct npu_tensor *tensor,
                              unsigned access, struct npu_strides strides);
/* One bit for each lane, as Compare writes and Select reads. */
struct operand vector_bit_operand(struct operand lanes, const struct npu_tensor *tensor,
                                  unsigned access, unsigned row_bits);
/* Issues the instruction, unless this core has no vector unit. */
void vector_issue(struct core *core, const struct instruction *instruction);

#endif
