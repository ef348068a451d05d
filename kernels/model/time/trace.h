/*
 * A trace of bounded size. A core's first instructions are slices of their own, and then one slice
 * for each pipe sums up the rest.
 */
#ifndef MODEL_TIME_TRACE_H
#define MODEL_TIME_TRACE_H

#include "kernels/model/time/lines.h"
#include "kernels/model/time/pipes.h"

struct slice {
    const struct line_cost *line; /* Of its first instruction. */
    struct interval interval;
    uint64_t calls, busy_cycles;
};

/* One core's part. A zeroed one records nothing. */
struct trace {
    struct slice *slices;
    size_t count, capacity;
    struct slice rests[NPU_PIPE_ALL];
    struct slice *scalar_run; /* The latest slice of element accesses. */
};

/* Gives the core its share of the launch's slices. */
void trace_init(struct trace *trace, size_t core_count);
void trace_clear(struct trace *trace);
void trace_add(struct trace *trace, const struct line_cost *line, struct interval interval,
               uint64_t calls);

#endif
