/* Guesses from op_host's text what running it will tell, for the usual way to write an operator. */
#ifndef TOOLKIT_BUILDER_GUESS_H
#define TOOLKIT_BUILDER_GUESS_H

#include "kernels/toolkit/builder/build.h"

/* Sets `registered` and `operators` as far as kernels_plan reads them, for the first variant. */
void guess_definitions(struct build *build);

#endif
