/*
 * What a graded project's text says. The worker holds the pool's token and the seeds, so it parses
 * none of that text: programs/inspect/ does, in the unpacker's sandbox. That runs before the job
 * has a problem or a chip, so it reports what any of them could ask for. The report is not to be
 * trusted.
 */
#ifndef WORKER_SOURCE_INSPECTION_H
#define WORKER_SOURCE_INSPECTION_H

#include "common/protocol/soc.h"
#include "worker/source/sources.h"

#define DECLARATIONS "worker/source/inspection.def"
#include "common/record/declare.h"

/*
 * If the source calls AddConfig, but never for this chip, returns a copy whose first call names it.
 * Lines keep their numbers. Otherwise returns NULL.
 */
GString *inspection_retarget(const struct source *source, const struct source_configs *configs,
                             const struct soc *soc);

#endif
