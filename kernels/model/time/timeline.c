#include "kernels/model/time/timeline.h"

double timeline_cycles(const struct timeline *timeline)
{
    return traffic_chip_cycle(&timeline->traffic, timeline->traffic.end);
}

double timeline_core_cycles(const struct timeline *timeline, const struct core_timeline *core)
{
    return traffic_chip_cycle(&timeline->traffic, core->end);
}

/* The wait for bandwidth falls on the pipes that reach global memory. */
static double stretch(const struct timeline *timeline, enum npu_pipe pipe, uint64_t end)
{
    const struct traffic *traffic = &timeline->traffic;
    bool reaches_memory = pipe == NPU_PIPE_MTE2 || pipe == NPU_PIPE_MTE3 || pipe == NPU_PIPE_FIX;
    if (!reaches_memory || end <= traffic->origin)
        return 1;
    return (traffic_chip_cycle(traffic, end) - (double)traffic->origin) /
           (double)(end - traffic->origin);
}

double timeline_busy_cycles(const struct timeline *timeline, const struct core_timeline *core,
                            enum npu_pipe pipe)
{
    return (double)core->pipes.pipes[pipe].busy_cycles * stretch(timeline, pipe, core->end);
}

bool timeline_has_pipe(const struct core_timeline *core, enum npu_pipe pipe)
{
    if (pipe == NPU_PIPE_V)
        return core->core->is_vector;
    return core->core->is_cube ||
           (pipe != NPU_PIPE_M && pipe != NPU_PIPE_MTE1 && pipe != NPU_PIPE_FIX);
}

double timeline_line_cycles(const struct timeline *timeline, const struct line_cost *line)
{
    size_t cores = 0;
    for (size_t i = 0; i < timeline->core_count; i++)
        cores += timeline_has_pipe(&timeline->cores[i], line->pipe);
    return (double)line->cycles * stretch(timeline, line->pipe, timeline->traffic.end) /
           (double)MAX(cores, 1);
}
