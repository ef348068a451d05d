/* Follows doubtful values from an instruction's sources to what it writes. */
#ifndef MODEL_CHECK_FLOW_H
#define MODEL_CHECK_FLOW_H

#include "kernels/model/check/step.h"

/* Before the instruction is executed, since it may overwrite its sources. */
void flow_read(const struct step *step);
/* After it. Returns whether nothing that it wrote is doubtful. */
bool flow_write(const struct step *step);

#endif
