/* Two cores that touch the same global memory between the same two barriers. */
#ifndef MODEL_CHECK_RACES_H
#define MODEL_CHECK_RACES_H

#include "kernels/model/check/origins.h"

enum {
    CACHE_LINE_BYTES = 64,
};

void races_begin_launch(void);
/* Takes in barriers, and the signs that cores order themselves through memory. */
void races_follow_signals(const struct core *core, const struct instruction *instruction);
void races_check_writes(const struct step *step);
/* The kernel itself stores a scalar, after its instruction. This judges the last such store. */
void races_settle_scalar_write(void);
/* The longest start of the range that no other core has written or cached in this epoch. */
struct range races_undisputed_start(const struct core *core, const struct global_tensor *tensor,
                                    struct range range);
/* The range, grown to whole lines. */
struct range races_cache_lines(struct range range);
/* The core that a value of `cache_writers` names. NULL if none, or if it races with this one. */
const struct core *races_ordered_writer(const struct core *core, uint64_t value);
/* Records scalar stores to such a range. */
void races_note_scalar_writes(const struct core *core, struct npu_site site,
                              struct global_tensor *tensor, struct range range);

/* Adds to `doubts` a `struct piece` for each part of a read that another core races to write. */
void races_find_in_read(GArray *doubts, const struct step *step, const struct footprint *footprint,
                        struct range range);
/* A raced integer that the scalar unit looks at may be a signal, and one that is only data is not.
 */
void races_follow_scalar_read(const struct origin *origin);
/*
 * To be called when the launch is over. A read of blank memory that another core then wrote was a
 * race, and a race may have been ordered by a signal.
 */
void races_review(struct origin *origin);

#endif
