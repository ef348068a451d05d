/* How far a vector call's destination may overlap its sources. */
#ifndef MODEL_CHECK_OVERLAPS_H
#define MODEL_CHECK_OVERLAPS_H

#include "kernels/model/check/step.h"

/* Comes after `bounds_check`. */
void overlaps_check(const struct step *step);

#endif
