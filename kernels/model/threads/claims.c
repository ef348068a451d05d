#include "kernels/model/threads/claims.h"

#include <glib.h>

struct claims {
    struct range_map writers;
    unsigned latest_reader;
    struct range read_by_latest, read_by_earlier;
};

struct claims *claims_new(struct range memory)
{
    struct claims *claims = g_new0(struct claims, 1);
    claims->writers.covered = memory;
    return claims;
}

void claims_free(struct claims *claims)
{
    range_map_clear(&claims->writers);
    g_free(claims);
}

static bool is_written_by_others(const struct claims *claims, struct range range, unsigned core)
{
    for (struct piece piece = {0}; range_map_next(&claims->writers, range, &piece);)
        if (piece.value != 0 && piece.value != core + 1)
            return true;
    return false;
}

static void widen(struct range *hull, struct range range)
{
    if (range.start)
        *hull = hull->start ? range_hull(*hull, range) : range;
}

/* Cores mostly run one after another, so two hulls tell a core's own reads from the others'. */
static bool claim_to_read(struct claims *claims, struct range extent, unsigned core)
{
    if (core != claims->latest_reader) {
        widen(&claims->read_by_earlier, claims->read_by_latest);
        claims->read_by_latest = (struct range){0};
        claims->latest_reader = core;
    }
    widen(&claims->read_by_latest, extent);
    return !is_written_by_others(claims, extent, core);
}

static bool claim_to_write(struct claims *claims, struct range range, unsigned core)
{
    if (range_meets(range, claims->read_by_earlier) ||
        (core != claims->latest_reader && range_meets(range, claims->read_by_latest)) ||
        is_written_by_others(claims, range, core))
        return false;
    range_map_set(&claims->writers, range, core + 1);
    return true;
}

bool claims_add(struct claims *claims, const struct operand *operand, unsigned core)
{
    if (!(operand->access & ACCESS_WRITE))
        return claim_to_read(claims, operand_extent(operand), core);
    for (struct span span = {0}; span_next(&span, operand, 1);)
        if (!claim_to_write(claims, operand_range(operand, &span), core))
            return false;
    return true;
}
