/* Linked in place of the model's checks and timing, to measure what they cost. No job ever loads
 * it. */
#include "kernels/model/check/check.h"
#include "kernels/model/time/timing.h"

void check_begin_launch(G_GNUC_UNUSED const struct npu_launch *launch) {}
void check_end_launch(G_GNUC_UNUSED bool completed) {}
void check_begin_block(G_GNUC_UNUSED struct core *core) {}
void check_end_block(G_GNUC_UNUSED struct core *core) {}
bool check_admits_at_once(G_GNUC_UNUSED const struct core *core,
                          G_GNUC_UNUSED const struct element_access *access)
{
    return true;
}
bool check_admits(G_GNUC_UNUSED struct core *core,
                  G_GNUC_UNUSED const struct element_access *access)
{
    return true;
}
bool check_trusts(G_GNUC_UNUSED const struct core *core, G_GNUC_UNUSED struct npu_tensor element)
{
    return true;
}
struct inspection check_issue(G_GNUC_UNUSED struct core *core,
                              G_GNUC_UNUSED const struct instruction *instruction)
{
    return (struct inspection){0};
}
void npu_global_read(G_GNUC_UNUSED const void *address, G_GNUC_UNUSED size_t size) {}

void timing_begin_launch(G_GNUC_UNUSED const struct soc *soc,
                         G_GNUC_UNUSED const struct npu_launch *launch,
                         G_GNUC_UNUSED size_t core_count)
{
}
void timing_end_launch(G_GNUC_UNUSED bool finished) {}
void timing_begin_block(G_GNUC_UNUSED struct core *core) {}
void timing_end_block(G_GNUC_UNUSED const struct core *core) {}
void timing_issue(G_GNUC_UNUSED const struct core *core,
                  G_GNUC_UNUSED const struct instruction *instruction)
{
}
bool timing_tallies(G_GNUC_UNUSED const struct core *core,
                    G_GNUC_UNUSED const struct element_access *access)
{
    return true;
}
void timing_access(G_GNUC_UNUSED const struct core *core,
                   G_GNUC_UNUSED const struct element_access *access)
{
}
void timing_reach_barrier(G_GNUC_UNUSED const struct core *core) {}
void timing_open_barrier(void) {}
int64_t timing_system_ticks(G_GNUC_UNUSED const struct core *core)
{
    return 0;
}
uint64_t timing_pipe_idle_cycle(G_GNUC_UNUSED const struct core *core,
                                G_GNUC_UNUSED enum npu_pipe pipe)
{
    return 0;
}
