/* Two instructions of one core that touch the same bytes with nothing to order them. */
#ifndef MODEL_CHECK_HAZARDS_H
#define MODEL_CHECK_HAZARDS_H

#include "kernels/model/check/step.h"

struct hazards *hazards_new(void);
void hazards_free(struct hazards *hazards);
void hazards_check(const struct step *step);

#endif
