/*
 * Memory that the launching thread has lent to other threads. Its pages move to another address,
 * so whatever touches the old one, a kernel's raw pointer included, faults instead of racing.
 */
#ifndef MODEL_THREADS_LOANS_H
#define MODEL_THREADS_LOANS_H

#include "kernels/model/machine/range_map.h"

struct loan {
    struct range home; /* Whole pages of one mapping. */
    ptrdiff_t shift;   /* From there to where they are now. */
    struct range reserved;
    /* What the cores have been given to do here. */
    struct range_map writers;
    unsigned latest_reader;
    struct range read_by_latest, read_by_earlier;
};

/* Finds or makes the loan of this memory. Returns NULL if the system cannot move it. */
struct loan *loans_take(struct range home);
/* Records that a core will use the operand. Returns false if that could race with another core. */
bool loan_claim(struct loan *loan, const struct operand *operand, unsigned core);
bool loans_hold(const void *address);
/* No other thread may be using them. */
void loans_return_all(void);

#endif
