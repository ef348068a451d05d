/* Makes an operator's definition name the job's chip, without which the vendor builds nothing for it. */
#ifndef WORKER_SOURCE_DEFINITION_H
#define WORKER_SOURCE_DEFINITION_H

#include "common/protocol/soc.h"
#include "worker/source/sources.h"

/*
 * If the source calls AddConfig, but never for this chip, returns a copy whose first call names it.
 * Lines keep their numbers. Otherwise returns NULL.
 */
GString *definition_retarget(const struct source *source, const struct soc *soc);

#endif
