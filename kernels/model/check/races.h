/* Two cores that touch the same global memory with nothing to order them. */
#ifndef MODEL_CHECK_RACES_H
#define MODEL_CHECK_RACES_H

#include "kernels/model/check/origins.h"

enum {
    CACHE_LINE_BYTES = 64,
};

void races_begin_launch(void);
/* Records what the step reads and writes. */
void races_check(const struct step *step);
/* A store is judged by what it has changed. This does so for the last one, once it is made. */
void races_settle_store(void);
/* The longest start of the range where this core can read, or write, without a race. */
struct range races_undisputed_start(const struct core *core, const struct global_tensor *tensor,
                                    struct range range, bool writes);
/* The range, grown to whole lines. */
struct range races_cache_lines(struct range range);
/* Whether a row of a strided read, or a run of scalar reads, is worth recording. */
bool races_mind_short_read(struct global_tensor *tensor);
void races_note_read(const struct core *core, union visit reader, enum npu_dtype dtype,
                     struct global_tensor *tensor, struct range all);
/* Records scalar stores to such a range. */
void races_note_scalar_writes(const struct core *core, struct npu_site site,
                              struct global_tensor *tensor, struct range range);

/* Adds to `doubts` a `struct piece` for each part of a read that another core races to write. */
void races_find_in_read(GArray *doubts, const struct step *step, const struct footprint *footprint,
                        struct range range);
/* A raced integer may be a signal if the scalar unit looks at it, but not if it is only data. */
void races_follow_scalar_read(const struct origin *origin);
/* To be called when the launch is over, since a race may have been ordered by such a signal. */
void races_review(struct origin *origin);

#endif
