/* Each page keeps its own sorted runs, which bounds the cost of inserting one. */
#include "kernels/model/machine/range_map.h"

#include <glib.h>
#include <string.h>

enum {
    PAGE_BYTES = 4096,
};

struct run {
    uint32_t start; /* Within the page. */
    uint64_t value;
};

/* Most pages have one value, and then no runs. */
struct range_page {
    uint64_t first_value;
    uint32_t count, capacity;
    struct run *runs;
};

static size_t page_count(const struct range_map *map)
{
    return range_bytes(map->covered) / PAGE_BYTES + 1;
}

static uint32_t runs_before(const struct range_page *page, uint32_t offset)
{
    uint32_t low = 0, high = page->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (page->runs[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t value_before_run(const struct range_page *page, uint32_t index)
{
    return page->runs && index > 0 ? page->runs[index - 1].value : page->first_value;
}

static void replace_runs(struct range_page *page, uint32_t first, uint32_t end,
                         const struct run *runs, uint32_t count)
{
    uint32_t total = page->count - (end - first) + count;
    if (!page->runs || total > page->capacity) {
        page->capacity = 2 * total + 1;
        page->runs = g_renew(struct run, page->runs, page->capacity);
    }
    if (end < page->count && total != page->count)
        memmove(page->runs + first + count, page->runs + end, (page->count - end) * sizeof *runs);
    for (uint32_t i = 0; i < count; i++)
        page->runs[first + i] = runs[i];
    page->count = total;
}

static void set_in_page(struct range_page *page, uint32_t start, uint32_t end, uint64_t value)
{
    if (page->count == 0 && page->first_value == value)
        return;
    uint32_t first = runs_before(page, start), last = runs_before(page, end + 1);
    uint64_t following = value_before_run(page, last);
    struct run runs[2];
    uint32_t count = 0;
    if (start == 0)
        page->first_value = value;
    else if (value_before_run(page, first) != value)
        runs[count++] = (struct run){start, value};
    if (end < PAGE_BYTES && following != value)
        runs[count++] = (struct run){end, following};
    if (count > 0 || last > first)
        replace_runs(page, first, last, runs, count);
}

/* The run that holds the address, as far as it lies in the same page. */
static struct piece run_at(const struct range_map *map, uint8_t *address)
{
    if (!map->pages)
        return (struct piece){map->covered, 0};
    size_t offset = address - map->covered.start;
    const struct range_page *page = &map->pages[offset / PAGE_BYTES];
    uint8_t *page_start = address - offset % PAGE_BYTES;
    uint32_t next = runs_before(page, offset % PAGE_BYTES + 1);
    uint32_t start = page->runs && next > 0 ? page->runs[next - 1].start : 0;
    uint32_t end = page->runs && next < page->count ? page->runs[next].start : PAGE_BYTES;
    return (struct piece){{page_start + start, page_start + end}, value_before_run(page, next)};
}

static bool joins(struct piece a, struct piece b)
{
    return a.value == b.value && a.range.start <= b.range.end && b.range.start <= a.range.end;
}

static void remember_set(struct range_map *map, struct piece set)
{
    if (!joins(map->recent, set))
        set.range = range_overlap(
            range_hull(run_at(map, set.range.start).range, run_at(map, set.range.end - 1).range),
            map->covered);
    if (joins(map->recent, set))
        set.range = range_hull(set.range, map->recent.range);
    map->recent = set;
}

G_GNUC_NO_INLINE static void set_in_pages(struct range_map *map, struct range range, uint64_t value)
{
    if (!map->pages)
        map->pages = g_new0(struct range_page, page_count(map));
    size_t end = range.end - map->covered.start;
    for (size_t offset = range.start - map->covered.start; offset < end;) {
        size_t page_start = offset - offset % PAGE_BYTES;
        set_in_page(&map->pages[offset / PAGE_BYTES], offset - page_start,
                    MIN(end - page_start, PAGE_BYTES), value);
        offset = page_start + PAGE_BYTES;
    }
    remember_set(map, (struct piece){range, value});
}

void range_map_set(struct range_map *map, struct range range, uint64_t value)
{
    if (range_map_surely_holds(map, range, value))
        return;
    range = range_overlap(range, map->covered);
    if (range_bytes(range) > 0)
        set_in_pages(map, range, value);
}

bool range_map_next(const struct range_map *map, struct range range, struct piece *piece)
{
    range = range_overlap(range, map->covered);
    uint8_t *start = piece->range.end ? piece->range.end : range.start;
    if (start >= range.end)
        return false;
    *piece = run_at(map, start);
    piece->range.start = start;
    while (piece->range.end < range.end) {
        struct piece following = run_at(map, piece->range.end);
        if (following.value != piece->value)
            break;
        piece->range.end = following.range.end;
    }
    piece->range.end = MIN(piece->range.end, range.end);
    return true;
}

void range_map_clear(struct range_map *map)
{
    for (size_t i = 0; map->pages && i < page_count(map); i++)
        g_free(map->pages[i].runs);
    g_clear_pointer(&map->pages, g_free);
    map->recent = (struct piece){0};
}
