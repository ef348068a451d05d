/* DataCopy's count, which the hardware rounds down to whole blocks. */
#ifndef MODEL_CHECK_TRUNCATION_H
#define MODEL_CHECK_TRUNCATION_H

#include "kernels/model/check/step.h"

/* Warns of a dropped tail, and marks it in the destination's `contents` in case it is missed. */
void truncation_check(const struct step *step, struct range_map *contents);

#endif
