/*
 * A doubtful value that the scalar unit reads goes on in the kernel's variables, out of sight. It
 * comes back into sight if the next call or store that takes a scalar is given the same bits, or
 * if it is a real number and that call is on the same line.
 */
#ifndef MODEL_CHECK_SCALARS_H
#define MODEL_CHECK_SCALARS_H

#include "kernels/model/check/step.h"

void scalars_begin_launch(void);
/* For a step in which the scalar unit reads. */
void scalars_follow_read(const struct step *step);
/* The content that a vector call's scalar gives its result. */
uint64_t scalars_content_of_operand(const struct step *step);
/* A value that was read to be printed harms nothing. */
void scalars_follow_print(const struct core *core);
void scalars_follow_store(const struct step *step);
/* The kernel itself stores a scalar, after its instruction. This looks at the last such store. */
void scalars_settle_store(void);
/* While this holds, every scalar access must be seen. */
bool scalars_hold_doubt(void);

#endif
