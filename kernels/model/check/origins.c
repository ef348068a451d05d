#include "kernels/model/check/origins.h"

enum {
    ORIGIN_LIMIT = 256,
};

static struct origin *origins[ORIGIN_LIMIT];
static size_t origin_count;

uint64_t origins_count(const struct step *step, const struct footprint *footprint,
                       struct range range, enum finding_kind kind, enum severity severity,
                       struct message **message)
{
    struct npu_site site = step->instruction->site;
    *message = NULL;
    for (size_t i = 0; i < origin_count; i++) {
        struct origin *known = origins[i];
        if (known->site.line == site.line && known->site.file == site.file && known->kind == kind &&
            known->severity == severity && known->tensor == footprint->tensor) {
            known->count++;
            return known->content;
        }
    }
    if (origin_count == ORIGIN_LIMIT)
        return CONTENT_SOUND;
    struct origin *origin = g_new(struct origin, 1);
    *origin = (struct origin){
        .content = CONTENT_FIRST_ORIGIN + origin_count,
        .site = site,
        .kind = kind,
        .severity = severity,
        .block = core_block_index(step->core),
        .tensor = footprint->tensor,
        .range = range,
        .visit = order_visit(step->core, step->instruction->pipe, site),
        .count = 1,
        .is_uncached = step->instruction->route == ROUTE_UNCACHED,
        .is_scalar_access = step->instruction->pipe == NPU_PIPE_S,
    };
    origins[origin_count++] = origin;
    *message = &origin->message;
    return origin->content;
}

struct origin *origins_get(uint64_t content)
{
    uint64_t index = content - CONTENT_FIRST_ORIGIN;
    return index < origin_count ? origins[index] : NULL;
}

void origins_forget(void)
{
    while (origin_count > 0)
        g_free(origins[--origin_count]);
}
