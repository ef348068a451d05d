/* The chips, as direct-call projects and the vendor's compiler spell them. */
#ifndef TOOLKIT_COMPILER_SOCS_H
#define TOOLKIT_COMPILER_SOCS_H

#include "common/protocol/soc.h"

/* Takes what soc_find does, and any architecture. Returns NULL for an unknown name. */
const struct soc *socs_find(const char *spelling);
/* The chip of NPUPOOL_SOC, else the first. */
const struct soc *socs_default(void);
/* For a known spelling, returns the name of its chip, or of its family if it names no one chip. */
const char *socs_built_for(const char *spelling);

/* Prints `SPELLING BUILT_FOR __CCE_AICORE__ __NPU_ARCH__` for the usual spellings, and for these.
 */
void socs_print(char *const *further_spellings);

#endif
