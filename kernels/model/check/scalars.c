#include "kernels/model/check/scalars.h"

#include <string.h>

#include "kernels/model/check/doubts.h"
#include "kernels/model/check/races.h"

/* The latest scalar read, if it was doubtful. */
static struct {
    const struct core *core; /* NULL if it was not, or if something has taken it. */
    uint64_t content, bits;
    size_t size;
    bool is_real;
    struct npu_site site;
    const uint8_t *home; /* The start of its tensor or buffer. */
    /* The store that may have taken it. */
    struct range_map *contents;
    struct range stored;
    struct npu_site store_site;
} held;

void scalars_begin_launch(void)
{
    held.core = NULL;
    held.contents = NULL;
}

bool scalars_hold_doubt(void)
{
    return held.core || held.contents;
}

static uint64_t bits_of(struct range element)
{
    uint64_t bits = 0;
    memcpy(&bits, element.start, MIN(range_bytes(element), sizeof bits));
    return bits;
}

static bool is_on_its_line(struct npu_site site)
{
    return site.line == held.site.line && site.file == held.site.file;
}

/* A byte or a zero could be equal by chance. An integer may be having its bits set one by one. */
static bool is_taken(struct npu_site site, uint64_t bits)
{
    return (bits == held.bits && bits != 0 && held.size > 1) ||
           (held.is_real && is_on_its_line(site));
}

void scalars_follow_read(const struct step *step)
{
    static GArray *doubts;
    const struct footprint *read = &step->footprints[0];
    doubts = g_array_set_size(doubts ?: g_array_new(false, false, sizeof(struct piece)), 0);
    doubts_find(doubts, step, read, read->extent);
    struct piece doubt =
        doubts->len > 0 ? g_array_index(doubts, struct piece, doubts->len - 1) : (struct piece){0};
    struct origin *origin = origins_get(doubt.value);
    /* One expression may read other tensors too, but the same one again is a loop's next turn. */
    if (!is_on_its_line(step->instruction->site) || read->bounds.start == held.home)
        held.core = NULL;
    if (!origin)
        return;
    races_follow_scalar_read(origin);
    origin->scalar_line = origin->scalar_line ?: step->instruction->site.line;
    origin->loose_reads++;
    origin->loose_bits = bits_of(read->extent);

    size_t size = range_bytes(read->extent);
    if (size > sizeof held.bits || !range_holds(doubt.range, read->extent))
        return;
    enum npu_dtype dtype = read->operand->tensor.dtype;
    held.core = step->core;
    held.content = doubt.value;
    held.bits = origin->loose_bits;
    held.size = size;
    /* A pointer shows its type only if that is a wide integer. */
    held.is_real = elements_are_floats(dtype) || (dtype == NPU_OPAQUE && size == sizeof(float));
    held.site = step->instruction->site;
    held.home = read->bounds.start;
}

uint64_t scalars_content_of_operand(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    bool is_held = g_steal_pointer(&held.core) == step->core;
    /* A stray read is an error unless it is followed, so for those any later call will do. */
    struct origin *origin;
    for (uint64_t content = CONTENT_FIRST_ORIGIN; (origin = origins_get(content)); content++) {
        if (origin_is_stray_scalar(origin) && origin->loose_reads > 0 &&
            origin->loose_bits == instruction->scalar) {
            origin->loose_reads--;
            return content;
        }
    }
    bool takes_everywhere = instruction->operation != NPU_OP_Select && !instruction->routine;
    return is_held && takes_everywhere && is_taken(instruction->site, instruction->scalar)
               ? held.content
               : CONTENT_SOUND;
}

void scalars_follow_print(const struct core *core)
{
    struct origin *origin;
    for (uint64_t content = CONTENT_FIRST_ORIGIN; (origin = origins_get(content)); content++)
        if (held.core == core && origin->scalar_line == held.site.line)
            origin->loose_reads = 0;
}

void scalars_follow_store(const struct step *step)
{
    if (g_steal_pointer(&held.core) != step->core)
        return;
    held.contents = doubts_contents(step, &step->footprints[0]);
    held.stored = step->footprints[0].extent;
    held.store_site = step->instruction->site;
}

void scalars_settle_store(void)
{
    if (held.contents && is_taken(held.store_site, bits_of(held.stored)))
        range_map_set(held.contents, held.stored, held.content);
    held.contents = NULL;
}
