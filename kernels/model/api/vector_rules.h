/* The constraints that the vector calls share, and those of the calls that work lane by lane. */
#ifndef MODEL_API_VECTOR_RULES_H
#define MODEL_API_VECTOR_RULES_H

#include "kernels/model/api/handles.h"

/* Begins a call that is named after its operation, which must be from `first` to `last`. */
struct call vector_rules_begin(struct npu_site site, enum npu_operation operation,
                               enum npu_operation first, enum npu_operation last);
void vector_rules_check_operand(const struct call *call, const struct npu_tensor *tensor);
/* Two operands of one type, which the chip takes for the operation. */
void vector_rules_check_pair(const struct call *call, enum npu_operation operation,
                             const struct npu_tensor *destination, const struct npu_tensor *source);
/* Returns the number of repeats that a card does. */
uint32_t vector_rules_check_repeats(const struct call *call, uint32_t repeats);
/* Returns the lanes as a card takes them. Some calls loop, and so take any number of repeats. */
struct npu_lanes vector_rules_check_lanes(const struct call *call, struct npu_lanes lanes,
                                          unsigned repeat_lanes, bool loops);
/* For a call that works in the last 8 KiB of UB. It comes before the call's instruction. */
void vector_rules_use_reserve(const struct call *call);

void vector_rules_check_operands(const struct call *call, const struct npu_vector_call *request);
void vector_rules_check_arguments(const struct call *call, const struct npu_vector_call *request,
                                  const struct operand *lanes, unsigned repeat_lanes);

#endif
