/* Finds the chips for which a host source defines its operator. */
#ifndef WORKER_PROGRAMS_INSPECT_CONFIGS_H
#define WORKER_PROGRAMS_INSPECT_CONFIGS_H

#include "worker/source/inspection.h"

/* Returns NULL if the source never calls AddConfig. */
struct source_configs *configs_find(const struct source *source);

#endif
