#include "common/problem/shares.h"

#include <math.h>

enum {
    STEPS_PER_OCTAVE = 1 << SHARES_OCTAVE_BITS,
};

/* A step holds the shares above the previous step's end, up to its own. */
static double end_of_step(int step)
{
    double fraction = 1 + (double)(step % STEPS_PER_OCTAVE + 1) / STEPS_PER_OCTAVE;
    return ldexp(fraction, step / STEPS_PER_OCTAVE - SHARES_OCTAVES);
}

void shares_add(struct shares *shares, double share)
{
    if (share <= 1.0 / SHARES_LARGEST)
        return;
    int exponent;
    double fraction = 2 * frexp(share < SHARES_LARGEST ? share : SHARES_LARGEST, &exponent);
    int octave = exponent - 1 + SHARES_OCTAVES;
    shares->counts[octave * STEPS_PER_OCTAVE + (int)ceil((fraction - 1) * STEPS_PER_OCTAVE) - 1]++;
}

double shares_largest(const struct shares *shares, size_t spared)
{
    size_t seen = 0;
    for (int step = SHARES_STEPS - 1; step >= 0; step--) {
        seen += shares->counts[step];
        if (seen > spared)
            return end_of_step(step);
    }
    return 0;
}
