/* Hints at why an answer may be wrong. The worker shows them only if it is. */
#ifndef MODEL_CHECK_PRECISION_H
#define MODEL_CHECK_PRECISION_H

#include "kernels/model/check/step.h"

void precision_begin_launch(void);
/* For an instruction that has been executed. Garbage overflows too, so it must be `is_sound`. */
void precision_check(const struct step *step, bool is_sound);

#endif
