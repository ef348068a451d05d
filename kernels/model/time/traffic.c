#include "kernels/model/time/traffic.h"

#include "kernels/model/time/constants.h"

enum {
    /* Longer than a tile's turn, since queues in the memory system smooth shorter bursts. */
    SHORTEST_PERIOD_CYCLES = 4096,
};

void traffic_init(struct traffic *traffic, uint64_t origin)
{
    *traffic = (struct traffic){cache_new(), origin, .period_cycles = SHORTEST_PERIOD_CYCLES};
}

void traffic_clear(struct traffic *traffic)
{
    g_clear_pointer(&traffic->cache, cache_free);
}

static void add_share(struct demand *sum, const struct demand *demand, double share)
{
    sum->moved += demand->moved * share;
    sum->fetched += demand->fetched * share;
    sum->reread += demand->reread * share;
    sum->dirtied += demand->dirtied * share;
}

static void cover(struct traffic *traffic, uint64_t cycle)
{
    while (cycle >= traffic->origin + traffic->period_cycles * PERIOD_COUNT) {
        for (size_t i = 1; i < PERIOD_COUNT; i++) {
            add_share(&traffic->periods[i / 2], &traffic->periods[i], 1);
            traffic->periods[i] = (struct demand){0};
        }
        traffic->period_cycles *= 2;
    }
}

static size_t period_at(const struct traffic *traffic, uint64_t cycle)
{
    return (cycle - traffic->origin) >> __builtin_ctzll(traffic->period_cycles);
}

static uint64_t period_start(const struct traffic *traffic, size_t period)
{
    return traffic->origin + period * traffic->period_cycles;
}

void traffic_add(struct traffic *traffic, const struct operand *global, unsigned core,
                 uint64_t start, uint64_t end)
{
    struct demand demand = cache_access(traffic->cache, global, core, start);
    cover(traffic, end);
    for (uint64_t from = start, to; from < end; from = to) {
        size_t period = period_at(traffic, from);
        to = MIN(end, period_start(traffic, period + 1));
        add_share(&traffic->periods[period], &demand, (double)(to - from) / (double)(end - start));
    }
}

/* Only the last period is shorter than the rest. */
static double period_length(const struct traffic *traffic, size_t period)
{
    return (double)MIN(traffic->period_cycles, traffic->end - period_start(traffic, period));
}

void traffic_settle(struct traffic *traffic, const struct soc *soc, uint64_t end)
{
    traffic->end = end;
    cover(traffic, end);
    double memory_rate = (double)soc->memory_bytes_per_cycle * soc->cube_cores;
    double l2_rate = memory_rate * L2_SPEEDUP;
    struct evictions evicted =
        cache_evictions(traffic->cache, soc->l2_mib * 0x1p20, end - traffic->origin);
    for (size_t i = 0; i <= period_at(traffic, end); i++) {
        const struct demand *demand = &traffic->periods[i];
        double memory_bytes =
            demand->fetched + demand->reread * evicted.reread + demand->dirtied * evicted.dirtied;
        double needed = MAX(memory_bytes / memory_rate, demand->moved / l2_rate);
        traffic->delays[i + 1] = traffic->delays[i] + MAX(0, needed - period_length(traffic, i));
        traffic->memory_bytes += memory_bytes;
        traffic->moved_bytes += demand->moved;
    }
    traffic->bound_cycles =
        MAX(traffic->memory_bytes / memory_rate, traffic->moved_bytes / l2_rate);
}

double traffic_chip_cycle(const struct traffic *traffic, uint64_t core_cycle)
{
    if (core_cycle <= traffic->origin)
        return (double)core_cycle;
    size_t period = period_at(traffic, core_cycle);
    double passed = (double)(core_cycle - period_start(traffic, period)) /
                    MAX(period_length(traffic, period), 1);
    const double *delay = &traffic->delays[period];
    return (double)core_cycle + delay[0] + (delay[1] - delay[0]) * passed;
}
