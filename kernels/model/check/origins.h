/*
 * Where doubtful values come from. Correct kernels compute on garbage all the time, in padding and
 * past the end of a short tile, so an origin becomes a finding only if its value is used.
 */
#ifndef MODEL_CHECK_ORIGINS_H
#define MODEL_CHECK_ORIGINS_H

#include "kernels/model/check/order.h"
#include "kernels/model/check/step.h"
#include "kernels/model/machine/report.h"

struct origin {
    uint64_t content;
    struct npu_site site;
    enum finding_kind kind;
    enum severity severity;
    uint32_t block;
    const struct global_tensor *tensor; /* The one that was accessed, if any. */
    /* Of its first occurrence. */
    struct range range;
    union visit visit;
    struct message message; /* What happened, and the usual fix. */
    uint64_t count;
    int scalar_line; /* Where the scalar unit read the value, if it did. */
    /* Scalar reads whose value no call has been seen to take, and the latest's bits. */
    uint64_t loose_reads, loose_bits;
    bool is_scalar_access, is_uncached, could_be_signal, is_reported;
};

/* A scalar read past a global tensor. */
static inline bool origin_is_stray_scalar(const struct origin *origin)
{
    return origin->kind == FINDING_OUT_OF_BOUNDS && origin->is_scalar_access && origin->tensor;
}

/*
 * Finds or adds the origin of this kind at the step's line, and returns it as a content. The first
 * time, `*message` is for the caller to fill in, and otherwise it is NULL.
 */
uint64_t origins_count(const struct step *step, const struct footprint *footprint,
                       struct range range, enum finding_kind kind, enum severity severity,
                       struct message **message);
/* Returns NULL for a content that is no origin. */
struct origin *origins_get(uint64_t content);
void origins_forget(void);

#endif
