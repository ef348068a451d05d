#include "kernels/model/time/trace.h"

enum {
    SLICE_LIMIT = 6144,
};

void trace_init(struct trace *trace, size_t core_count)
{
    trace->capacity = SLICE_LIMIT / core_count;
    trace->slices = g_new(struct slice, trace->capacity);
}

void trace_clear(struct trace *trace)
{
    g_clear_pointer(&trace->slices, g_free);
}

/* A scalar loop would use up the slices, so an unbroken run of element accesses is one. */
static struct slice *choose_slice(struct trace *trace, const struct line_cost *line, uint64_t start)
{
    if (line->pipe == NPU_PIPE_S && trace->scalar_run && trace->scalar_run->interval.end == start)
        return trace->scalar_run;
    if (trace->count == trace->capacity)
        return &trace->rests[line->pipe];
    trace->slices[trace->count] = (struct slice){0};
    return &trace->slices[trace->count++];
}

void trace_add(struct trace *trace, const struct line_cost *line, struct interval interval,
               uint64_t calls)
{
    struct slice *slice = choose_slice(trace, line, interval.start);
    if (slice->calls == 0) {
        slice->line = line;
        slice->interval.start = interval.start;
    }
    slice->calls += calls;
    slice->interval.end = interval.end;
    slice->busy_cycles += interval.end - interval.start;
    if (line->pipe == NPU_PIPE_S)
        trace->scalar_run = slice;
}
