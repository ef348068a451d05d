/* The workspaces through which a card's cores signal each other, and which the model leaves alone.
 */
#ifndef MODEL_API_SIGNAL_SPACES_H
#define MODEL_API_SIGNAL_SPACES_H

#include "kernels/model/api/handles.h"

/* Each slot is a block of 32 bytes. */
void signal_spaces_check(const struct call *call, const struct npu_signal_spaces *spaces,
                         int64_t global_slots, int64_t local_slots);
/* Comes after the above. Only a block's first signal finds the slots as the kernel left them. */
void signal_spaces_check_cleared(const struct call *call, const struct npu_signal_spaces *spaces,
                                 int64_t first_slot, int64_t slots);

#endif
