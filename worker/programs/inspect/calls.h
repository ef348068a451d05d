/* Lists what a kernel calls, for the audit of the calls that a problem forbids. */
#ifndef WORKER_PROGRAMS_INSPECT_CALLS_H
#define WORKER_PROGRAMS_INSPECT_CALLS_H

#include "worker/source/inspection.h"

void calls_list(const GPtrArray *sources, struct inspection *inspection);

#endif
