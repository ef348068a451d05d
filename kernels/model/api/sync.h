#ifndef MODEL_API_SYNC_H
#define MODEL_API_SYNC_H

#include "kernels/model/machine/instruction.h"

void sync_set_flag(struct core *core, struct npu_site site, struct flag flag);
void sync_wait_flag(struct core *core, struct npu_site site, struct flag flag);
/* Orders two pipes as the hardware does by itself, with no event id. */
void sync_imply_flag(struct core *core, struct npu_site site, enum npu_pipe from, enum npu_pipe to);

/* Sets a flag for other cores, once the pipe is idle. The caller frees what it carries. */
struct signal *sync_send_signal(struct core *core, struct npu_site site, enum npu_pipe pipe);
/* Waits for the first signal in the queue, and frees it. */
void sync_take_signal(struct core *core, struct npu_site site, enum npu_pipe pipe, GQueue *signals);

#endif
