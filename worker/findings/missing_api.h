/* Tells an error about something that CANN has and the CPU model lacks from a learner's mistake. */
#ifndef WORKER_FINDINGS_MISSING_API_H
#define WORKER_FINDINGS_MISSING_API_H

#include "worker/findings/diagnostics.h"

/*
 * Returns the name or header that the error is about, for g_free, if the model lacks it. `list` is
 * the text of kernels/model/unsupported-api.txt, or NULL for a toolkit that lacks nothing.
 */
char *missing_api_find(const char *list, const struct diagnostic *diagnostic,
                       const GPtrArray *sources);

#endif
