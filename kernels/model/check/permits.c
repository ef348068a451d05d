#include "kernels/model/check/permits.h"

#include "kernels/model/check/data_cache.h"
#include "kernels/model/check/doubts.h"
#include "kernels/model/check/races.h"

enum {
    PERMIT_LIMIT = 8,
    /* Bounds the search for a permit's end. */
    REACH_BYTES = 4096,
};

struct permit {
    enum npu_operation operation;
    uint16_t buffer;
    struct range range;
    bool is_recorded;
    struct range run; /* The latest adjacent accesses, which are yet to be recorded. */
    enum npu_dtype dtype;
    struct range_map *contents; /* NULL for reads. */
    struct global_tensor *tensor;
    struct npu_site site;
};

static const struct core *holder;
static struct permit permits[PERMIT_LIMIT];
static size_t granted, replaced;

static bool is_scalar_access(enum npu_operation operation)
{
    return operation == NPU_OP_GetValue || operation == NPU_OP_SetValue ||
           operation == NPU_OP_Subscript;
}

G_GNUC_NO_INLINE static void record_run(struct permit *permit)
{
    if (!permit->run.start)
        return;
    if (permit->contents)
        range_map_set(permit->contents, permit->run, CONTENT_SOUND);
    if (permit->contents && permit->tensor)
        races_note_scalar_writes(holder, permit->site, permit->tensor, permit->run);
    else if (permit->tensor && races_mind_short_read(permit->tensor))
        races_note_read(holder, order_visit(holder, NPU_PIPE_S, permit->site), permit->dtype,
                        permit->tensor, permit->run);
    permit->run = (struct range){0};
}

static void record_runs(void)
{
    for (size_t i = 0; i < granted; i++)
        record_run(&permits[i]);
}

void permits_revoke(bool record)
{
    if (record)
        record_runs();
    granted = replaced = 0;
}

static bool covers(const struct permit *permit, const struct element_access *access)
{
    return permit->operation == access->operation && range_holds(permit->range, access->element) &&
           permit->buffer == access->tensor->buffer &&
           (!permit->contents || !permit->tensor || permit->site.line == access->site.line);
}

static inline struct permit *find_permit(const struct core *core,
                                         const struct element_access *access)
{
    for (struct permit *permit = permits; core == holder && permit < permits + granted; permit++)
        if (covers(permit, access))
            return permit;
    return NULL;
}

/* Returns false for an access that does not follow the permit's last one. */
static inline bool use_permit(struct permit *permit, struct range element)
{
    if (!permit->is_recorded)
        return true;
    if (element.start != permit->run.end)
        return false;
    permit->run.end = element.end;
    return true;
}

bool permits_admit_at_once(const struct core *core, const struct element_access *access)
{
    struct permit *permit = find_permit(core, access);
    return permit && use_permit(permit, access->element);
}

bool permits_admit(struct core *core, const struct element_access *access)
{
    struct permit *permit = find_permit(core, access);
    if (permit && !use_permit(permit, access->element)) {
        record_run(permit);
        permit->run = access->element;
        permit->site = access->site;
        permit->dtype = access->tensor->dtype;
    }
    if (permit && permit->tensor)
        data_cache_access(core, permit->tensor, access);
    return permit;
}

void permits_follow(const struct core *core, const struct instruction *instruction)
{
    if (granted == 0)
        return;
    record_runs();
    if (core != holder || !is_scalar_access(instruction->operation))
        permits_revoke(false);
}

static struct range sound_part(const struct range_map *contents, struct range range)
{
    struct piece piece = {0};
    return range_map_next(contents, range, &piece) && piece.value == CONTENT_SOUND
               ? piece.range
               : (struct range){0};
}

/* What follows the element, or for a table that is read out of order the whole of it. */
static struct range readable_range(const struct step *step, const struct range_map *contents,
                                   struct range ahead)
{
    const struct footprint *footprint = &step->footprints[0];
    const struct global_tensor *tensor = footprint->tensor;
    if (!tensor) {
        struct range first = sound_part(contents, footprint->bounds);
        return range_holds(first, footprint->extent) ? first : sound_part(contents, ahead);
    }
    bool starts_sound = tensor->role == NPU_ARGUMENT_INPUT || tensor->role == NPU_ARGUMENT_UNKNOWN;
    if (starts_sound && !tensor->writers.pages)
        return tensor->range;
    return sound_part(contents, races_undisputed_start(step->core, tensor, ahead, false));
}

void permits_grant(const struct step *step)
{
    const struct instruction *instruction = step->instruction;
    if (!is_scalar_access(instruction->operation) || instruction->route == ROUTE_UNCACHED ||
        step->core->launch->syncs_manually)
        return;
    const struct footprint *footprint = &step->footprints[0];
    struct range_map *contents = doubts_contents(step, footprint);
    struct global_tensor *tensor = footprint->tensor;
    bool is_plain = tensor ? !tensor->holds_others
                           : footprint->buffer && footprint->buffer->state != BUFFER_FREE;
    if (!contents || !is_plain || !range_holds(footprint->bounds, footprint->extent))
        return;
    /* Only a full check can tell whether a reference into an output was assigned. */
    if (tensor && step_is_subscript(step) && tensor->role != NPU_ARGUMENT_INPUT)
        return;

    struct permit permit = {instruction->operation, footprint->operand->tensor.buffer,
                            .tensor = tensor, .site = instruction->site};
    struct range ahead = {footprint->extent.start,
                          MIN(footprint->extent.start + REACH_BYTES, footprint->bounds.end)};
    if (instruction->operation == NPU_OP_GetValue || (tensor && step_is_subscript(step))) {
        permit.range = readable_range(step, contents, ahead);
    } else {
        permit.contents = contents;
        permit.range = tensor ? races_undisputed_start(step->core, tensor, ahead, true)
                              : range_overlap(footprint->bounds, contents->covered);
    }
    permit.is_recorded = permit.contents || (tensor && tensor->role != NPU_ARGUMENT_INPUT);
    if (range_bytes(permit.range) == 0)
        return;
    holder = step->core;
    permits[granted < PERMIT_LIMIT ? granted++ : replaced++ % PERMIT_LIMIT] = permit;
}
