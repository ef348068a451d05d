/* Follows doubtful values from an instruction's sources to what it writes. */
#ifndef MODEL_CHECK_FLOW_H
#define MODEL_CHECK_FLOW_H

#include "kernels/model/check/step.h"

/* Comes first, since the instruction may overwrite its sources. */
void flow_read(const struct step *step);
/* Returns whether nothing that it writes is doubtful. */
bool flow_write(const struct step *step);

#endif
