/* Counts errors as shares of their limit, so that the largest ones can be ranked without a sort. */
#ifndef COMMON_PROBLEM_SHARES_H
#define COMMON_PROBLEM_SHARES_H

#include <stddef.h>
#include <stdint.h>

enum {
    SHARES_OCTAVES = 10, /* On each side of 1. */
    SHARES_LARGEST = 1 << SHARES_OCTAVES,
    SHARES_OCTAVE_BITS = 6,
    SHARES_STEPS = 2 * SHARES_OCTAVES << SHARES_OCTAVE_BITS,
};

/* Starts as zeros. */
struct shares {
    uint32_t counts[SHARES_STEPS];
};

void shares_add(struct shares *shares, double share);
/*
 * Returns the largest share once the `spared` largest are left out. It is rounded up by less than
 * 2%, never across 1, and lies from 0 to SHARES_LARGEST.
 */
double shares_largest(const struct shares *shares, size_t spared);

#endif
