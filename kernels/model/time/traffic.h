/*
 * The bandwidth of memory and of the L2, which all cores share.
 *
 * Each core is timed as if it were alone, and its transfers are added to the periods of the launch
 * in which they fall. At the end, a period that asks for more than memory or the L2 can give is
 * stretched until it fits. That maps the cores' own cycles to the chip's, and keeps every order.
 */
#ifndef MODEL_TIME_TRAFFIC_H
#define MODEL_TIME_TRAFFIC_H

#include "kernels/model/time/cache.h"

enum {
    PERIOD_COUNT = 256,
};

struct traffic {
    struct cache *cache;
    uint64_t origin;        /* No transfer starts before this cycle. */
    uint64_t period_cycles; /* Doubles whenever the periods no longer cover the launch. */
    struct demand periods[PERIOD_COUNT];

    /* Set by traffic_settle. */
    uint64_t end;
    double delays[PERIOD_COUNT + 1]; /* The cycles added before each period. */
    double moved_bytes, memory_bytes;
    double bound_cycles; /* The least time in which this traffic can pass. */
};

void traffic_init(struct traffic *traffic, uint64_t origin);
void traffic_clear(struct traffic *traffic);
void traffic_add(struct traffic *traffic, const struct operand *global, unsigned core,
                 uint64_t start, uint64_t end);
/* Shares out the bandwidth, once the last core has stopped at `end`. */
void traffic_settle(struct traffic *traffic, const struct soc *soc, uint64_t end);
double traffic_chip_cycle(const struct traffic *traffic, uint64_t core_cycle);

#endif
