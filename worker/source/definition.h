/*
 * Reads an operator's definition from the text of its host code. The scaffold is needed before
 * anything can be compiled, so only a definition that is written out literally can be read.
 */
#ifndef WORKER_SOURCE_DEFINITION_H
#define WORKER_SOURCE_DEFINITION_H

#include "common/json.h"
#include "common/protocol/soc.h"
#include "worker/source/sources.h"

/* Returns one entry of msopgen's JSON (common/protocol/operator.h), or NULL if the text does not
 * tell. */
cJSON *definition_read(const GPtrArray *sources, const char *operator_name);

/*
 * If the source calls AddConfig, but never for this chip, returns a copy whose first call names it.
 * Lines keep their numbers. Otherwise returns NULL.
 */
GString *definition_retarget(const struct source *source, const struct soc *soc);

#endif
