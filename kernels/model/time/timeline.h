/* What is known of one launch's time. The files of this folder share it. */
#ifndef MODEL_TIME_TIMELINE_H
#define MODEL_TIME_TIMELINE_H

#include "kernels/model/time/lines.h"
#include "kernels/model/time/pipes.h"
#include "kernels/model/time/trace.h"
#include "kernels/model/time/traffic.h"

enum {
    TALLY_LIMIT = 8,
};

/* Local accesses that repeat an earlier one wait for nothing, so they are only counted at first. */
struct tally {
    enum npu_operation operation;
    uint16_t buffer;
    struct npu_site site;
    struct line_cost *line;
    uint64_t count;
};

struct core_timeline {
    struct tally tallies[TALLY_LIMIT];
    size_t tally_count;
    struct core *core;
    struct pipes pipes;
    struct trace trace;
    bool waits_at_barrier;
    uint64_t barrier_cycles; /* Spent waiting for other cores. */
    uint64_t end;
};

struct timeline {
    const struct soc *soc;
    const struct npu_launch *launch;
    struct core_timeline *cores;
    size_t core_count;
    struct lines lines;
    struct traffic traffic;
};

/* These count the wait for shared bandwidth, so they hold once the traffic is settled. */

/* From the first block's start to the last one's end. */
double timeline_cycles(const struct timeline *timeline);
double timeline_core_cycles(const struct timeline *timeline, const struct core_timeline *core);
double timeline_busy_cycles(const struct timeline *timeline, const struct core_timeline *core,
                            enum npu_pipe pipe);
/* For an average core of those that can run the line's pipe. */
double timeline_line_cycles(const struct timeline *timeline, const struct line_cost *line);
bool timeline_has_pipe(const struct core_timeline *core, enum npu_pipe pipe);

#endif
