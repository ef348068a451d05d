/*
 * Gives each byte of a stretch of memory a number, 0 at first. Equal neighbours are kept as one
 * run, so size and cost follow the number of distinct ranges, not of bytes or of changes.
 */
#ifndef MODEL_MACHINE_RANGE_MAP_H
#define MODEL_MACHINE_RANGE_MAP_H

#include "kernels/model/machine/operand.h"

struct piece {
    struct range range;
    uint64_t value;
};

/* Set `covered` and zero the rest. What lies outside `covered` is ignored. */
struct range_map {
    struct range covered;
    struct range_page *pages;
    struct piece recent; /* Around what was last set. A loop seldom leaves it. */
};

void range_map_set(struct range_map *map, struct range range, uint64_t value);
/*
 * Steps through the longest pieces of `range` that have one value, from a zeroed piece:
 * `for (struct piece piece = {0}; range_map_next(map, range, &piece);)`.
 */
bool range_map_next(const struct range_map *map, struct range range, struct piece *piece);
/* Frees the map's memory, after which every byte is 0 again. */
void range_map_clear(struct range_map *map);

static inline size_t range_bytes(struct range range)
{
    return range.end > range.start ? (size_t)(range.end - range.start) : 0;
}

/* Ranges that do not meet give one whose `range_bytes` is 0. */
static inline struct range range_overlap(struct range a, struct range b)
{
    return (struct range){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end};
}

/* For ranges that are not empty. */
static inline bool range_meets(struct range a, struct range b)
{
    return a.start < b.end && b.start < a.end;
}

static inline bool range_holds(struct range outer, struct range inner)
{
    return inner.start >= outer.start && inner.end <= outer.end;
}

/* The smallest range that holds both. */
static inline struct range range_hull(struct range a, struct range b)
{
    return (struct range){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

/* Answers without a search, so it may say no where every byte does have the value. */
static inline bool range_map_surely_holds(const struct range_map *map, struct range range,
                                          uint64_t value)
{
    return map->recent.value == value && range_holds(map->recent.range, range);
}

#endif
