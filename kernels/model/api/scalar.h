/* The scalar unit's access to one element. */
#ifndef MODEL_API_SCALAR_H
#define MODEL_API_SCALAR_H

#include "kernels/model/machine/core.h"

/* Checks and times it. The kernel then reads or writes the element itself. */
void scalar_access(struct core *core, const struct element_access *access);

#endif
