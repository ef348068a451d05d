/* Linked in place of the model's checks, to measure what they cost. No job ever loads it. */
#include "kernels/model/check/check.h"

void check_begin_launch(G_GNUC_UNUSED const struct npu_launch *launch) {}
void check_end_launch(G_GNUC_UNUSED bool completed) {}
void check_begin_block(G_GNUC_UNUSED struct core *core) {}
void check_end_block(G_GNUC_UNUSED struct core *core) {}
void check_before(G_GNUC_UNUSED struct core *core,
                  G_GNUC_UNUSED const struct instruction *instruction)
{
}
void check_after(void) {}
void npu_global_read(G_GNUC_UNUSED const void *address, G_GNUC_UNUSED size_t size) {}
