#include "kernels/model/time/cache.h"

#include "kernels/model/time/constants.h"

enum {
    CHUNK_LINES = 512,
    TICK_CYCLES = 64, /* Lines keep coarse times, so that 32 bits last for minutes. */
    INTERVAL_GROUPS = 33,
};

struct line {
    uint32_t first_tick, last_tick; /* The span over which any core has used it. */
    uint8_t first_core;
    bool seen, cached, dirty;
};

struct cache {
    GHashTable *chunks; /* Arrays of lines, by the chunk's number. */
    uintptr_t recent_number;
    struct line *recent_chunk;
    double distinct_bytes;
    /* Accesses to cached lines, by the bit length of their interval. */
    struct {
        double bytes, byte_ticks;
    } reuses[INTERVAL_GROUPS];
};

/* One instruction's way through its lines. */
struct visit {
    struct cache *cache;
    uint32_t tick;
    uint8_t core;
    bool writes, bypasses;
    struct demand demand;
};

struct cache *cache_new(void)
{
    struct cache *cache = g_new0(struct cache, 1);
    cache->chunks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return cache;
}

void cache_free(struct cache *cache)
{
    g_hash_table_unref(cache->chunks);
    g_free(cache);
}

static struct line *find_line(struct cache *cache, uintptr_t address)
{
    uintptr_t number = address / L2_LINE_BYTES / CHUNK_LINES;
    if (!cache->recent_chunk || number != cache->recent_number) {
        cache->recent_number = number;
        cache->recent_chunk = g_hash_table_lookup(cache->chunks, GSIZE_TO_POINTER(number));
    }
    if (!cache->recent_chunk) {
        cache->recent_chunk = g_new0(struct line, CHUNK_LINES);
        g_hash_table_insert(cache->chunks, GSIZE_TO_POINTER(number), cache->recent_chunk);
    }
    return &cache->recent_chunk[address / L2_LINE_BYTES % CHUNK_LINES];
}

/* Inside the line's span this is 0: the core that made the span has paid for any eviction. */
static uint32_t idle_ticks(const struct line *line, uint32_t tick)
{
    return MAX(tick, line->last_tick) - line->last_tick + line->first_tick -
           MIN(tick, line->first_tick);
}

static void bypass_line(struct visit *visit, const struct line *line, uint64_t bytes)
{
    bool is_contended = line->first_core != visit->core &&
                        idle_ticks(line, visit->tick) < CONTENTION_WINDOW_CYCLES / TICK_CYCLES;
    visit->demand.fetched += (double)(divide_up(bytes, SECTOR_BYTES) * SECTOR_BYTES) *
                             (is_contended ? CONTENDED_LINE_FACTOR : 1);
}

static void use_line(struct visit *visit, struct line *line, uint64_t bytes)
{
    struct cache *cache = visit->cache;
    if (line->cached) {
        uint32_t interval = idle_ticks(line, visit->tick);
        unsigned group = interval ? g_bit_storage(interval) : 0;
        cache->reuses[group].bytes += (double)bytes;
        cache->reuses[group].byte_ticks += (double)bytes * interval;
        visit->demand.reread += visit->writes ? 0 : (double)bytes;
    } else {
        cache->distinct_bytes += L2_LINE_BYTES;
        visit->demand.fetched += visit->writes ? 0 : L2_LINE_BYTES;
    }
    visit->demand.dirtied += visit->writes && !line->dirty ? L2_LINE_BYTES : 0;
    line->cached = true;
    line->dirty |= visit->writes;
    line->first_tick = MIN(line->first_tick, visit->tick);
    line->last_tick = MAX(line->last_tick, visit->tick);
}

static void visit_row(struct visit *visit, uintptr_t start, uint64_t bytes)
{
    uintptr_t end = start + bytes;
    visit->demand.moved += (double)bytes;
    /* A row that starts inside a block shares no line with the row that ends there. */
    if (start % BLOCK_BYTES && start / L2_LINE_BYTES != (end - 1) / L2_LINE_BYTES)
        visit->demand.fetched += L2_LINE_BYTES;
    while (start < end) {
        uint64_t piece = MIN(end - start, L2_LINE_BYTES - start % L2_LINE_BYTES);
        struct line *line = find_line(visit->cache, start);
        if (!line->seen)
            *line = (struct line){visit->tick, visit->tick, visit->core, .seen = true};
        if (visit->bypasses)
            bypass_line(visit, line, piece);
        else
            use_line(visit, line, piece);
        start += piece;
    }
}

bool cache_holds(struct cache *cache, const struct operand *global)
{
    return !(global->tensor.bypasses_l2 & ACCESS_READ) &&
           find_line(cache, (uintptr_t)global->tensor.address)->cached;
}

struct demand cache_access(struct cache *cache, const struct operand *global, unsigned core,
                           uint64_t now)
{
    bool writes = global->access & ACCESS_WRITE;
    struct visit visit = {
        .cache = cache,
        .tick = MIN(now / TICK_CYCLES, UINT32_MAX),
        .core = core,
        .writes = writes,
        .bypasses = global->tensor.bypasses_l2 & (writes ? ACCESS_WRITE : ACCESS_READ),
    };
    uint64_t rows = operand_rows(global), row_bytes = operand_row_bytes(global);
    if (global->row_stride == (int64_t)row_bytes) {
        row_bytes *= rows;
        rows = 1;
    }
    for (uint64_t row = 0; row < rows; row++)
        visit_row(&visit, (uintptr_t)operand_address(global, row, 0), row_bytes);
    return visit.demand;
}

static double mean_interval(const struct cache *cache, size_t group)
{
    return cache->reuses[group].byte_ticks / MAX(cache->reuses[group].bytes, 1);
}

/* The distinct bytes that the launch touches in a window of this length, on average. */
static double working_set(const struct cache *cache, double window_ticks, double launch_ticks)
{
    double byte_ticks = cache->distinct_bytes * window_ticks;
    for (size_t group = 0; group < INTERVAL_GROUPS; group++)
        byte_ticks += cache->reuses[group].bytes * MIN(mean_interval(cache, group), window_ticks);
    return MIN(byte_ticks / launch_ticks, cache->distinct_bytes);
}

struct evictions cache_evictions(const struct cache *cache, double capacity_bytes, uint64_t cycles)
{
    if (cache->distinct_bytes <= capacity_bytes)
        return (struct evictions){0, 0};
    double reused = 0, missed = 0;
    for (size_t group = 0; group < INTERVAL_GROUPS; group++) {
        reused += cache->reuses[group].bytes;
        if (working_set(cache, mean_interval(cache, group), (double)cycles / TICK_CYCLES) >
            capacity_bytes)
            missed += cache->reuses[group].bytes;
    }
    /* What the cache holds when the launch ends is written back later, at no cost to it. */
    return (struct evictions){missed / MAX(reused, 1),
                              1 - capacity_bytes / (cache->distinct_bytes + missed)};
}
