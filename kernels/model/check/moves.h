/* Follows doubts through the instructions that move elements to other lanes, and through Mmad. */
#ifndef MODEL_CHECK_MOVES_H
#define MODEL_CHECK_MOVES_H

#include "kernels/model/check/step.h"

/* Adds to `results` a `struct piece` for what the step leaves doubtful. A later piece prevails. */
void moves_follow(GArray *results, const struct step *step);

#endif
