/* Hints at why an answer may be wrong. The worker shows them only if it is. */
#ifndef MODEL_CHECK_PRECISION_H
#define MODEL_CHECK_PRECISION_H

#include "kernels/model/check/step.h"

/* Garbage overflows too, so only a result that `is_sound` is inspected. */
struct inspection precision_check(const struct step *step, bool is_sound);
/* To be called once every inspection has run. */
void precision_end_launch(void);

#endif
