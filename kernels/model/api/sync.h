#ifndef MODEL_API_SYNC_H
#define MODEL_API_SYNC_H

#include "kernels/model/machine/instruction.h"

void sync_set_flag(struct core *core, struct npu_site site, struct flag flag);
void sync_wait_flag(struct core *core, struct npu_site site, struct flag flag);
/* Orders two pipes as the hardware does by itself, with no event id. */
void sync_imply_flag(struct core *core, struct npu_site site, enum npu_pipe from, enum npu_pipe to);

#endif
