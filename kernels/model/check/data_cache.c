#include "kernels/model/check/data_cache.h"

#include <string.h>

#include "kernels/model/check/races.h"
#include "kernels/model/check/state.h"
#include "kernels/model/constraints/constraint.h"
#include "kernels/model/threads/backlog.h"

enum {
    LINE_COUNT = 256,
    WORD_BYTES = 8,
    /* Keeps the first lines of different tensors from evicting each other. */
    TENSOR_SPACING = 37,
};

struct cache_line {
    const uint8_t *start; /* NULL if it holds nothing. */
    uint64_t stored;      /* The bytes that the scalar unit has written, one bit each. */
    int fill_line, store_line;
    uint8_t loaded[CACHE_LINE_BYTES]; /* What the memory held when it was brought in. */
};

struct data_cache {
    struct cache_line lines[LINE_COUNT];
};

static const uint8_t *line_start(const uint8_t *address)
{
    return address - (uintptr_t)address % CACHE_LINE_BYTES;
}

/* Host addresses change from run to run, so the place goes by the offset in the tensor. */
static struct cache_line *slot_for(struct data_cache *cache, const struct global_tensor *tensor,
                                   const uint8_t *start)
{
    size_t index = (size_t)(start - line_start(tensor->range.start)) / CACHE_LINE_BYTES;
    return &cache->lines[(index + (size_t)tensor->number * TENSOR_SPACING) % LINE_COUNT];
}

static struct cache_line *find_line(const struct core *core, const struct global_tensor *tensor,
                                    const uint8_t *start)
{
    struct data_cache *cache = core->checks->data_cache;
    struct cache_line *line = cache ? slot_for(cache, tensor, start) : NULL;
    return line && line->start == start ? line : NULL;
}

static uint64_t bytes_within(const uint8_t *start, struct range range)
{
    size_t first = MAX(range.start, start) - start;
    size_t end = MIN(range.end, start + CACHE_LINE_BYTES) - start;
    return UINT64_MAX >> (CACHE_LINE_BYTES - (end - first)) << first;
}

static bool any_changed(const struct cache_line *line, uint64_t bytes)
{
    for (; bytes; bytes &= bytes - 1)
        if (line->start[__builtin_ctzll(bytes)] != line->loaded[__builtin_ctzll(bytes)])
            return true;
    return false;
}

static const char *name_of(const struct element_access *access)
{
    return access->route == ROUTE_POINTER ? "`*p`" : OPERATIONS[access->operation].name;
}

G_GNUC_NO_INLINE static void access_lines(struct core *core, const struct global_tensor *tensor,
                                          const struct element_access *access)
{
    if (G_UNLIKELY(!core->checks->data_cache))
        core->checks->data_cache = g_new0(struct data_cache, 1);
    for (const uint8_t *start = line_start(access->element.start); start < access->element.end;
         start += CACHE_LINE_BYTES) {
        struct cache_line *line = slot_for(core->checks->data_cache, tensor, start);
        uint64_t bytes = bytes_within(start, access->element);
        if (line->start != start) {
            *line = (struct cache_line){.start = start, .fill_line = access->site.line};
            /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): it lies in a tensor. */
            memcpy(line->loaded, start, CACHE_LINE_BYTES);
        } else if (access->operation == NPU_OP_GetValue) {
            REQUIRE((&(struct call){core, access->site, name_of(access)}), STALE_READ,
                    !any_changed(line, bytes & ~line->stored), line->fill_line);
        }
        if (access->operation != NPU_OP_GetValue) {
            line->stored |= bytes;
            line->store_line = access->site.line;
        }
    }
}

void data_cache_access(struct core *core, const struct global_tensor *tensor,
                       const struct element_access *access)
{
    const uint8_t *start = line_start(access->element.start);
    size_t offset = access->element.start - start, word = offset / WORD_BYTES * WORD_BYTES;
    struct cache_line *line = find_line(core, tensor, start);
    /* Nearly every access is a hit within one word, which nothing has changed. */
    bool is_hit = line && access->element.end <= start + word + WORD_BYTES;
    if (is_hit && access->operation != NPU_OP_GetValue) {
        line->stored |= ((UINT64_C(1) << range_bytes(access->element)) - 1) << offset;
        line->store_line = access->site.line;
    } else if (!is_hit || memcmp(start + word, line->loaded + word, WORD_BYTES) != 0) {
        access_lines(core, tensor, access);
    }
}

/* Only a store that changed something shows, as `tensor(i)` may have been a read. */
static void check_stores_of(const struct step *step, const struct footprint *footprint,
                            const struct core *writer, struct range range)
{
    struct call call = {step->core, step->instruction->site, step_name(step)};
    bool writes = footprint->operand->access & ACCESS_WRITE;
    for (const uint8_t *start = line_start(range.start); start < range.end;
         start += CACHE_LINE_BYTES) {
        const struct cache_line *line = find_line(writer, footprint->tensor, start);
        if (line)
            backlog_await(step->core, NPU_GLOBAL, range.start);
        if (!line || !any_changed(line, line->stored))
            continue;
        REQUIRE(&call, UNFLUSHED_WRITE,
                !any_changed(line, line->stored & bytes_within(start, range)), line->store_line,
                core_block_index(writer));
        REQUIRE(&call, COPY_BESIDE_UNFLUSHED_WRITE, !writes, line->store_line);
    }
}

/* What two cores do to one line with no barrier between is a race, which races.c reports. */
G_GNUC_NO_INLINE static void check_unflushed(const struct step *step,
                                             const struct footprint *footprint)
{
    const struct instruction *instruction = step->instruction;
    bool is_cached = instruction->pipe == NPU_PIPE_S && instruction->route != ROUTE_UNCACHED;
    if (is_cached && instruction->operation != NPU_OP_GetValue)
        return;
    for (struct span span = {0}; span_next(&span, footprint->operand, 1);) {
        struct range range = operand_range(footprint->operand, &span);
        for (struct piece piece = {0};
             range_map_next(&footprint->tensor->cache_writers, range, &piece);) {
            union visit writer = {piece.value};
            if (writer.exists && !order_races(step->core, writer) &&
                !(is_cached && writer.core == step->core->index))
                check_stores_of(step, footprint, scheduler_core_at(writer.core), piece.range);
        }
    }
}

static void forget_line(const struct step *step, const struct footprint *footprint)
{
    struct cache_line *line =
        find_line(step->core, footprint->tensor, line_start(footprint->extent.start));
    if (line)
        line->start = NULL;
}

void data_cache_check(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    for (const struct footprint *at = step->footprints; at < step->footprints + step->count; at++) {
        if (!at->tensor || instruction->operation == NPU_OP_DumpTensor)
            continue;
        if (instruction->operation == NPU_OP_DataCacheCleanAndInvalid) {
            forget_line(step, at);
            continue;
        }
        if (at->tensor->cache_writers.pages)
            check_unflushed(step, at);
        if (instruction->pipe == NPU_PIPE_S && instruction->route != ROUTE_UNCACHED &&
            range_holds(at->bounds, at->extent))
            data_cache_access(step->core, at->tensor,
                              &(struct element_access){instruction->operation, instruction->site,
                                                       &at->operand->tensor, at->extent,
                                                       instruction->route});
    }
}

void data_cache_flush(const struct core *core)
{
    g_clear_pointer(&core->checks->data_cache, g_free);
}
